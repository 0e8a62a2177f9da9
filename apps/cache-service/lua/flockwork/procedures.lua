-- Procedures that the service calls by name, through Store.call and Store.wait in src/store/store.ts.
local clock = require('clock')
local log = require('log')
local msgpack = require('msgpack')
local receipts = require('flockwork.receipts')
local role = require('flockwork.role')
local transaction = require('flockwork.transaction')

local procedures = {}

-- Leaves the reply of a waiting procedure time to arrive.
local WAIT_MARGIN_S = 0.1

local batched, waiting = {}, {}

-- `run(now_ms, ...)` is part of a batch's transaction and must not yield. It may run again for a retry.
function procedures.read(name, run) batched[name] = { run = run, writes = false } end

-- The same, but it may write, and applies once. If it throws, its own writes are rolled back and no others.
function procedures.write(name, run) batched[name] = { run = run, writes = true } end

-- `run(timeout_s, ...)` is outside any transaction. It may yield, must not write, and can see unconfirmed rows.
function procedures.waiting(name, run) waiting[name] = run end

-- A call is { name, argument, ... }.
local function arguments_of(call)
    local count = #call
    for position = 2, count do
        if call[position] == nil then call[position] = nil end -- box.NULL equals nil, yet counts as true
    end
    return unpack(call, 2, count)
end

-- A result is { 'ok', value, ... }, { 'failed', message } or { 'full' }. Also returns the size of its strings.
local function result_of(name, ok, ...)
    if not ok then
        log.error('%s failed: %s', name, (...))
        return { 'failed', tostring((...)) }, 0
    end
    local result, size = { 'ok', ... }, 0
    for position = 2, select('#', ...) + 1 do
        local value = result[position]
        if value == nil then result[position] = box.NULL end
        if type(value) == 'string' then size = size + #value end
    end
    return result, size
end

local function perform(procedure, now, call)
    if procedure.writes and not transaction.writable then return { 'full' }, 0 end
    local savepoint = procedure.writes and box.savepoint()
    local result, size = result_of(call[1], pcall(procedure.run, now, arguments_of(call)))
    if savepoint and result[1] ~= 'ok' then box.rollback_to_savepoint(savepoint) end
    return result, size
end

local UNKNOWN = { run = function() error('this store has no such procedure', 0) end, writes = false }

local function run_batch(now, encoded_calls, earlier)
    local calls = msgpack.decode(encoded_calls)
    local written = earlier and msgpack.decode(earlier.results) or {}
    local results, writes, reply_bytes = {}, 0, 0
    for position = 1, earlier and earlier.done or #calls do
        local procedure = batched[calls[position][1]] or UNKNOWN
        if procedure.writes then writes = writes + 1 end
        if procedure.writes and earlier then
            results[position] = written[writes]
        elseif reply_bytes > receipts.RETRY_REPLY_BYTES then
            results[position] = { 'failed', receipts.RETRY_TOO_LARGE }
        else
            local result, size = perform(procedure, now, calls[position])
            results[position], reply_bytes = result, reply_bytes + size
            if procedure.writes then written[writes] = result end
        end
        if reply_bytes > receipts.REPLY_BYTES and not earlier then break end
    end
    return results, #results, (writes > 0 or #results < #calls) and msgpack.encode(written) or nil
end

-- Entry point. Yields.
function procedures.call(deadline_ms, operation_id, encoded_calls)
    return receipts.run_once(deadline_ms, operation_id, run_batch, encoded_calls)
end

-- Entry point. Yields.
function procedures.wait(deadline_ms, _, encoded_call)
    if not role.leading() then return { 'not_leader' } end
    local call = msgpack.decode(encoded_call)
    local timeout_s = math.max(0, deadline_ms / 1000 - clock.monotonic() - WAIT_MARGIN_S)
    return { 'ok', 1, (result_of(call[1], pcall(waiting[call[1]] or UNKNOWN.run, timeout_s, arguments_of(call)))) }
end

return procedures
