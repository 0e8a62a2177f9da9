-- Makes a batch apply once. The results of its writes are stored under its operation id, in the same transaction, and
-- a retry, through any service and on any later leader, is answered from them.
local clock = require('clock')
local expiry = require('flockwork.expiry')
local memory = require('flockwork.memory')
local rows = require('flockwork.rows')
local schema = require('flockwork.schema')
local transaction = require('flockwork.transaction')

local receipts = {}

-- A batch stops once its reply has this size, and the service sends the rest as a batch of its own.
receipts.REPLY_BYTES = 4 * 2 ^ 20
-- A retry cannot stop short, and what it reads may have grown. Past this size it refuses its reads.
receipts.RETRY_REPLY_BYTES = 4 * receipts.REPLY_BYTES
receipts.RETRY_TOO_LARGE = 'the reply to a batch that was sent again has grown too large'

-- How long past its deadline a batch is remembered: for a retry that was held up, and for clocks that differ.
local GRACE_MS = 30 * 1000

schema.space('receipts', {
    format = {
        { 'operation_id', 'string' },
        { 'expires_at', 'number' },
        { 'done', 'number' },
        { 'results', 'string' },
    },
    indexes = { { 'primary', { 'operation_id' }, type = 'hash' }, { 'expiry', { 'expires_at' }, unique = false } },
})
expiry.watch('receipts', 'expires_at')

local function once(now, deadline_ms, operation_id, run, batch)
    rows.begin(1)
    rows.put_string(operation_id)
    local earlier = rows.find(box.space.receipts, 3) and { done = rows.number(), results = rows.string() } or nil
    local reply, done, results = run(now, batch, earlier)
    local keep = results ~= nil and not earlier and transaction.writable
    if keep then
        rows.begin(4)
        rows.put_string(operation_id)
        rows.put_number(now + deadline_ms - clock.monotonic() * 1000 + GRACE_MS)
        rows.put_number(done)
        rows.put_string(results)
        rows.replace(box.space.receipts)
    end
    return { 'ok', done, reply }, keep
end

-- `run(now_ms, batch, earlier)` returns the reply, how far into the batch it got, and, if it wrote or stopped short,
-- a string with the results of its writes. For a retry `earlier` holds those two as `done` and `results`: `run` then
-- repeats only the reads, and stops at the same place.
-- Yields. Returns { 'ok', done, reply }, or { status } with a status of transaction.run.
function receipts.run_once(deadline_ms, operation_id, run, batch)
    memory.measure()
    local status, result = transaction.run(deadline_ms, once, deadline_ms, operation_id, run, batch)
    return result or { status }
end

return receipts
