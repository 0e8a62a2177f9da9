-- Keeps the data within STORE_MEMORY_MB. Tarantool's own limit is set well above that, because at its own limit even a
-- delete can fail, and a follower stops replicating.
local clock = require('clock')
local background = require('flockwork.background')
local role = require('flockwork.role')
local transaction = require('flockwork.transaction')

local memory = { used_bytes = 0, limit_bytes = math.huge }

local TIGHT_SHARE = 0.9
local ROWS_PER_EVICTION = 200
local MEASURE_EVERY_S = 0.002

local evictables = {}
local measured_at = -math.huge

function memory.hard_limit_bytes(limit_bytes) return limit_bytes * 2 + 128 * 2 ^ 20 end

-- Called before each batch, and not for each item, whose code could then not be compiled.
function memory.measure()
    local now = clock.monotonic()
    if now > measured_at + MEASURE_EVERY_S then memory.used_bytes, measured_at = box.slab.info().arena_used, now end
end

-- Rows that can be fetched again. `evict(now_ms, count)` deletes up to `count` of them and returns how many it did.
function memory.evictable(space_name, evict) table.insert(evictables, { space_name = space_name, evict = evict }) end

-- While this holds, what can be fetched again is evicted, and no more of it should be stored.
function memory.tight() return memory.used_bytes >= memory.limit_bytes * TIGHT_SHARE end

local nothing_to_evict = false

-- While this holds, writes that need more memory are refused. It waits for eviction to have done what it can.
function memory.full() return nothing_to_evict and memory.used_bytes >= memory.limit_bytes end

local function evict(now)
    local count = 0
    for _, evictable in ipairs(evictables) do count = count + evictable.evict(now, ROWS_PER_EVICTION) end
    return count
end

local function any_evictable()
    for _, evictable in ipairs(evictables) do
        if box.space[evictable.space_name]:len() > 0 then return true end
    end
    return false
end

function memory.start(limit_bytes)
    memory.limit_bytes = limit_bytes
    background.loop('eviction', 0.05, function()
        memory.measure()
        if not role.leading() then return false end
        nothing_to_evict = not any_evictable()
        if not memory.tight() then return false end
        -- A deleted row is freed only once the tuple objects that refer to it have been collected.
        collectgarbage()
        measured_at = -math.huge
        memory.measure()
        if nothing_to_evict or not memory.tight() then return false end
        nothing_to_evict = transaction.background(evict) == 0
        return not nothing_to_evict and not transaction.disk_failing()
    end)
end

return memory
