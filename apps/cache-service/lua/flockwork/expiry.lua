-- Deletes expired rows in the background, on the leader. Readers do not rely on it: they compare with the clock.
local clock = require('clock')
local background = require('flockwork.background')
local role = require('flockwork.role')
local transaction = require('flockwork.transaction')

local expiry = {}

-- Requests are served between two transactions, so this bounds how long one of them waits.
local ROWS_PER_TRANSACTION = 250

local watched = {}

local function delete(row, _, space)
    local key = {}
    for position, part in ipairs(space.index[0].parts) do key[position] = row[part.fieldno] end
    space:delete(key)
end

-- The space has an index named `expiry` in the order of `field`. `remove(row, now_ms)` must delete the row, and may not
-- yield.
function expiry.watch(space_name, field, remove)
    table.insert(watched, { space_name = space_name, field = field, remove = remove or delete })
end

local function sweep(now, watch)
    local space = box.space[watch.space_name]
    for _ = 1, ROWS_PER_TRANSACTION do
        local row = space.index.expiry:min()
        if not row or row[watch.field] > now then return false end
        watch.remove(row, now, space)
    end
    return true
end

function expiry.start()
    background.loop('expiry', 0.2, function()
        local more = false
        for _, watch in ipairs(watched) do
            local first = role.leading() and box.space[watch.space_name].index.expiry:min()
            if first and first[watch.field] <= clock.time() * 1000 then
                more = transaction.background(sweep, watch) or more
            end
        end
        return more
    end)
end

return expiry
