-- The items of a batch, as packages/wire frames them: the length of the header in two bytes and of the body in four,
-- then those two.
local ffi = require('ffi')
local bytes = require('flockwork.bytes')

local framing = {}

local PREFIX_BYTES, BODY_LENGTH_AT = 6, 2
local HEADER_BYTES, TYPE_AT, ERROR_AT, FLAGS_AT, SESSION_ID_LENGTH_AT, TAG_AT = 16, 2, 3, 4, 5, 8

-- Steps `items` over one item and opens `body` on its body. Returns a pointer to its header.
function framing.next(items, body)
    local header_bytes, body_bytes = items:u16(), items:u32()
    local header = items:skip(header_bytes)
    -- The service has checked this too, but what guards a pointer must not depend on another process.
    if header_bytes < HEADER_BYTES or header_bytes < HEADER_BYTES + header[SESSION_ID_LENGTH_AT] then
        error(bytes.MALFORMED)
    end
    body:open(items:skip(body_bytes), body_bytes)
    return header
end

function framing.type(header) return header[TYPE_AT] end

-- As a view.
function framing.session_id(header) return bytes.view(header + HEADER_BYTES, header[SESSION_ID_LENGTH_AT]) end

-- Starts the reply to the item with this header. Returns where its body begins, for `end_reply`.
function framing.begin_reply(reply, header)
    local start = reply:claim(PREFIX_BYTES + HEADER_BYTES)
    ffi.fill(start, PREFIX_BYTES + HEADER_BYTES)
    start[1] = HEADER_BYTES
    ffi.copy(start + PREFIX_BYTES, header, TYPE_AT + 1)
    ffi.copy(start + PREFIX_BYTES + TAG_AT, header + TAG_AT, 4)
    return reply.length
end

-- Makes the reply a TransportError.
function framing.fail_reply(reply, body_at, code, reason)
    reply.buffer[body_at - HEADER_BYTES + ERROR_AT] = code
    reply:string(reason)
end

function framing.end_reply(reply, body_at, flags)
    local header_at = body_at - HEADER_BYTES
    reply.buffer[header_at + FLAGS_AT] = flags
    reply:u32_at(header_at - PREFIX_BYTES + BODY_LENGTH_AT, reply.length - body_at)
end

return framing
