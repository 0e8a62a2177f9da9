-- Every read and write runs through here, and nothing that it returns can later turn out not to have happened.
local clock = require('clock')
local fiber = require('fiber')
local log = require('log')
local role = require('flockwork.role')

local transaction = {
    -- False while the disk takes no writes. A body then refuses its writes, and skips those that it can do without.
    writable = true,
    -- True while no transaction may begin. See `hold_others`.
    held = false,
}

local DISK_RETRY_S = 0.5

local committing, holders = 0, 0
local committed = fiber.cond()
local disk_failed_at = -math.huge
-- Of the body that is running.
local follow_ups = {}

function transaction.disk_failing() return clock.monotonic() < disk_failed_at + DISK_RETRY_S end

-- Call it in a transaction that did not come through `run`. No other begins until that one has ended, and so has every
-- one before it.
function transaction.hold_others()
    local function release()
        holders = holders - 1
        transaction.held = holders > 0
        committed:broadcast()
    end
    holders, transaction.held = holders + 1, true
    box.on_commit(release)
    box.on_rollback(release)
end

-- Call it in a body. Tarantool 2.6 never frees a function that is given to box.on_commit.
function transaction.after_commit(action) table.insert(follow_ups, action) end

-- A transaction sees rows that are not yet on disk or on a quorum, and a deposed leader sees rows that are out of date.
-- Commits finish in order and fail together, so one write of our own that commits proves all that we read.
local function prove_reads()
    if role.replicated or committing > 0 then box.space.meta:replace({ 'barrier', 0 }) end
end

local function attempt(body, ...)
    box.begin()
    local result, wrote = body(math.floor(clock.time() * 1000), ...)
    if transaction.writable and not wrote then prove_reads() end
    return result
end

local function note_disk_failure(problem)
    if clock.monotonic() > disk_failed_at + 60 then log.error('the disk takes no writes: %s', problem) end
    disk_failed_at = clock.monotonic()
end

-- Runs `body(now_ms, ...)`, which must not yield, and commits. The body returns its result, and true if it surely
-- wrote. It runs a second time, unwritable, when the disk refused the first. `deadline_ms` is on clock.monotonic.
-- Yields. Returns 'ok' and the result; 'not_leader', 'late' or 'full', with nothing applied; or 'unknown'.
function transaction.run(deadline_ms, body, ...)
    while transaction.held or (transaction.disk_failing() and committing > 0) do committed:wait() end
    if not role.leading() then return 'not_leader' end
    if clock.monotonic() * 1000 >= deadline_ms then return 'late' end

    transaction.writable = not transaction.disk_failing()
    local own_follow_ups = {}
    follow_ups = own_follow_ups
    local ran, result = pcall(attempt, body, ...)
    if not ran then
        box.rollback()
        if type(result) == 'cdata' and result.type == 'OutOfMemory' then return 'full' end
        error(result, 0)
    end

    committing = committing + 1
    local ok, problem = pcall(box.commit)
    committing = committing - 1
    committed:broadcast()
    if ok then
        for _, action in ipairs(own_follow_ups) do action() end
        return 'ok', result
    end
    -- A peer may hold the rows, be elected and confirm them. A leader whose disk fails resigns or exits.
    if role.replicated then return 'unknown' end
    note_disk_failure(problem)
    return transaction.run(deadline_ms, body, ...)
end

-- For background work, which has no caller waiting. Yields. Returns the result of `body`, or nil if it did not commit.
function transaction.background(body, ...)
    if transaction.disk_failing() then return nil end
    local _, result = transaction.run(math.huge, function(...)
        if transaction.writable then return (body(...)) end
    end, ...)
    return result
end

return transaction
