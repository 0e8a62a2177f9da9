-- Serves a batch of the store lane as one transaction. It arrives and leaves in the framing of packages/wire, so the
-- service copies it and looks at no item.
local bytes = require('flockwork.bytes')
local framing = require('flockwork.framing')
local messages = require('flockwork.messages')
local receipts = require('flockwork.receipts')
local transaction = require('flockwork.transaction')

local batch = {}

local DATA_ERROR_FLAG = 1
local OVERLOADED = 5

local EXPLANATIONS = {
    session_gone = 'the session was destroyed, has expired or never existed',
    session_exists = 'a live session already has this id',
    conflict = 'the session has moved on from the given revision',
    not_a_counter = 'the entry is not a whole number, or the sum would not be exact',
    store_full = 'the store has no memory left for this write',
}

local items, body, recorded = bytes.reader(), bytes.reader(), bytes.reader()
local reply, record = bytes.writer(), bytes.writer()

-- Returns the flags of the reply.
local function refuse(code, message)
    reply:text(code)
    reply:string(message or EXPLANATIONS[code])
    return DATA_ERROR_FLAG
end

local function perform(message, now, session_id)
    if message.writes and not transaction.writable then
        return refuse('store_full', "the store's disk takes no writes")
    end
    local ok, outcome = pcall(message.run, now, session_id, body, reply)
    if ok then return outcome and refuse(outcome) or 0 end
    if outcome == bytes.MALFORMED then
        return refuse('bad_argument', 'the body ends too soon, or holds a number that is not finite')
    end
    if type(outcome) == 'table' and outcome.refusal then return refuse(outcome.refusal, outcome.message) end
    error(outcome, 0)
end

-- A receipt holds, for each write, its message type and the flags, length and body of its reply.
local function remember(type, flags, body_at)
    record:u8(type)
    record:u8(flags)
    record:u32(reply.length - body_at)
    record:copy(reply.buffer + body_at, reply.length - body_at)
end

local function recall(type)
    if recorded.left == 0 or recorded:u8() ~= type then
        recorded.left = 0
        return refuse('bad_argument', 'this operation id was used for another message')
    end
    local flags, size = recorded:u8(), recorded:u32()
    reply:copy(recorded:skip(size), size)
    return flags
end

local function serve_item(now, retried)
    local header = framing.next(items, body)
    local type, body_at = framing.type(header), framing.begin_reply(reply, header)
    local message, flags = messages[type], 0
    if not message then
        flags = refuse('bad_argument', 'this store does not know the message type')
    elseif message.writes and retried then
        flags = recall(type)
    elseif retried and reply.length > receipts.RETRY_REPLY_BYTES then
        framing.fail_reply(reply, body_at, OVERLOADED, receipts.RETRY_TOO_LARGE)
    else
        flags = perform(message, now, framing.session_id(header))
        if message.writes then remember(type, flags, body_at) end
    end
    framing.end_reply(reply, body_at, flags)
end

-- Progress is counted in items.
local function run(now, framed_items, earlier)
    items:open(framed_items, #framed_items)
    if earlier then recorded:open(earlier.results, #earlier.results) end
    reply:reset()
    record:reset()
    local most_items = earlier and earlier.done or math.huge
    local most_bytes = earlier and math.huge or receipts.REPLY_BYTES
    local done = 0
    while items.left > 0 and done < most_items and reply.length < most_bytes do
        serve_item(now, earlier ~= nil)
        done = done + 1
    end
    return reply:finish(), done, (record.length > 0 or items.left > 0) and record:finish() or nil
end

-- Entry point. Yields.
function batch.serve(deadline_ms, operation_id, framed_items)
    return receipts.run_once(deadline_ms, operation_id, run, framed_items)
end

return batch
