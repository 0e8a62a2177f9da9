-- Tells service processes when the leases that they follow have ended.
--
-- This lives in the leader's memory only. A lost wake-up costs time and nothing else: a follower also looks at its
-- lease when that is due to run out, and signs up again each time.
local fiber = require('fiber')
local transaction = require('flockwork.transaction')

-- Several leases' length: whoever has not signed up again by then has stopped following.
local FORGET_AFTER_S = 10

-- By watcher id: { tokens = { [token] = signed up at }, ended = { { token, failure } }, cond, used_at }
local by_id = {}
local next_sweep_at = 0

local function sweep(now)
    next_sweep_at = now + FORGET_AFTER_S
    for id, watcher in pairs(by_id) do
        if now - watcher.used_at > FORGET_AFTER_S then by_id[id] = nil end
        for token, signed_up_at in pairs(watcher.tokens) do
            if now - signed_up_at > FORGET_AFTER_S then watcher.tokens[token] = nil end
        end
    end
end

local function watcher_of(id)
    local now = fiber.clock()
    if now > next_sweep_at then sweep(now) end
    local watcher = by_id[id] or { tokens = {}, ended = {}, cond = fiber.cond() }
    by_id[id] = watcher
    watcher.used_at = now
    return watcher
end

local watchers = { by_id = by_id }

function watchers.sign_up(id, token)
    watcher_of(id).tokens[token] = fiber.clock()
end

-- Call it in the transaction that ends the lease. Followers hear once that is committed, by a quorum if there is one.
function watchers.announce(token, failure)
    transaction.after_commit(function()
        for _, watcher in pairs(by_id) do
            if watcher.tokens[token] then
                watcher.tokens[token] = nil
                table.insert(watcher.ended, { token, failure })
                watcher.cond:broadcast()
            end
        end
    end)
end

-- Yields until some followed lease has ended, or for timeout_s. Returns { { token, failure or nil } }.
function watchers.wait(timeout_s, id)
    local watcher = watcher_of(id)
    if #watcher.ended == 0 then watcher.cond:wait(timeout_s) end
    local ended = watcher.ended
    watcher.ended = {}
    return ended
end

return watchers
