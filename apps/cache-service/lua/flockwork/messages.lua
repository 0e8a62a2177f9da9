-- The messages of the store lane, by type: the Lua side of packages/wire/src/catalogue.ts. Nothing here yields.
-- Each `run(now_ms, session_id, body, reply)` reads all its arguments, calls one procedure and writes the result.
-- It returns a DataErrorCode if the procedure refused, and throws only for a bad argument, before any write.
local devices = require('flockwork.devices')
local entries = require('flockwork.entries')
local sessions = require('flockwork.sessions')

local MAX_VALUE_BYTES = 1024 * 1024
local MAX_KEY_BYTES = 1024
local MAX_DURATION_MS = 10 * 365 * 24 * 3600 * 1000
local MAX_EXACT = 2 ^ 53 - 1

local function refuse(message, code) error({ refusal = code or 'bad_argument', message = message }) end

local function required(text, name)
    if #text == 0 then refuse(name .. ' is required') end
    return text
end

local function flag(body)
    local byte = body:u8()
    if byte > 1 then refuse('a flag is 0 or 1') end
    return byte == 1
end

local function duration(body, name, least)
    local ms = body:f64()
    if ms < least or ms > MAX_DURATION_MS then refuse(name .. ' must be from 1 ms to ten years') end
    return ms
end

local function key(body)
    local size = body:u16()
    if size == 0 or size > MAX_KEY_BYTES then refuse('a key is 1 to ' .. MAX_KEY_BYTES .. ' bytes long') end
    return body:string(size)
end

local function value(body)
    if body.left == 0 then refuse('the value is missing') end
    local size = body.left - 1
    if size > MAX_VALUE_BYTES then
        refuse(('the value has %d bytes, and the limit is %d'):format(size, MAX_VALUE_BYTES), 'value_too_large')
    end
    return body:view(body.left)
end

-- Passes the last argument through, once sure that it was the last.
local function last(body, argument)
    if body.left > 0 then refuse('the body goes on after its last field') end
    return argument
end

local messages = {}

local function read(type, run) messages[type] = { run = run, writes = false } end
local function write(type, run) messages[type] = { run = run, writes = true } end

-- sessionCreate
write(16, function(now, session_id, body, reply)
    local client_id, device_id, version = body:text(), body:text(), body:text()
    local ttl_ms, max_age_ms = duration(body, 'ttlMs', 1), duration(body, 'maxAgeMs', 0)
    local id, refusal = sessions.create(now, session_id, client_id, device_id, version, ttl_ms, max_age_ms, value(body))
    if refusal then return refusal end
    reply:text(id)
end)

-- sessionGet
read(17, function(now, session_id, body, reply)
    local session = sessions.get(now, required(session_id, 'the session id'), last(body, flag(body)))
    if not session then return end
    reply:text(session.client_id)
    reply:text(session.version)
    reply:f64(session.revision)
    reply:string(session.data)
end)

-- sessionUpdate
write(18, function(now, session_id, body, reply)
    local id = required(session_id, 'the session id')
    local client_id, device_id, version = body:text(), body:text(), body:text()
    local ttl_ms, if_revision = duration(body, 'ttlMs', 0), body:f64()
    local revision, refusal = sessions.update(now, id, client_id, device_id, version, ttl_ms, if_revision, value(body))
    if refusal then return refusal end
    reply:f64(revision)
end)

-- sessionRotate
write(19, function(now, session_id, body, reply)
    local id, refusal = sessions.rotate(now, last(body, required(session_id, 'the session id')))
    if refusal then return refusal end
    reply:text(id)
end)

-- sessionDestroy
write(20, function(now, session_id, body, reply)
    reply:u8(sessions.destroy(now, last(body, required(session_id, 'the session id'))) and 1 or 0)
end)

-- sessionDestroyAll
write(21, function(now, _, body, reply)
    reply:f64(sessions.destroy_all(now, last(body, required(body:text(), 'clientId'))))
end)

-- entrySet
write(32, function(now, session_id, body, reply)
    local name, type, ttl_ms = key(body), body:text(), duration(body, 'ttlMs', 1)
    local if_absent, data = flag(body), value(body)
    local scope = sessions.scope(now, session_id, true)
    if not scope then return 'session_gone' end
    local stored, refusal = entries.set(now, scope, name, type, ttl_ms, if_absent, data)
    if refusal then return refusal end
    reply:u8(stored and 1 or 0)
end)

-- The value that `procedure` finds under the key in the body, or nil.
local function entry(procedure, now, session_id, body)
    local name = last(body, key(body))
    local scope = sessions.scope(now, session_id)
    return scope and (procedure(now, scope, name))
end

-- entryGet
read(33, function(now, session_id, body, reply) reply:string(entry(entries.get, now, session_id, body) or '') end)

-- entryTake
write(34, function(now, session_id, body, reply) reply:string(entry(entries.take, now, session_id, body) or '') end)

-- entryIncrement
write(35, function(now, session_id, body, reply)
    local name, by, ttl_ms = key(body), body:f64(), last(body, duration(body, 'ttlMs', 1))
    if by % 1 ~= 0 or math.abs(by) > MAX_EXACT then refuse('a counter moves by a whole number') end
    local scope = sessions.scope(now, session_id, true)
    if not scope then return 'session_gone' end
    local count, refusal = entries.increment(now, scope, name, by, ttl_ms)
    if refusal then return refusal end
    reply:f64(count)
end)

-- entryDelete
write(36, function(now, session_id, body, reply) reply:u8(entry(entries.take, now, session_id, body) and 1 or 0) end)

-- deviceUnlink
write(48, function(now, _, body, reply)
    reply:u8(devices.unlink(now, last(body, required(body:text(), 'deviceId'))) and 1 or 0)
end)

return messages
