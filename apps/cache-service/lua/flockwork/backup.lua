-- What `cache-service store backup` and `restore` call. A backup holds device links alone: any older copy of a session
-- or an entry could undo a logout or make a one-time code good again.
local memory = require('flockwork.memory')
local procedures = require('flockwork.procedures')

-- Returns up to `limit` of { id, client id, updated at, expires at } that come after the id `after`.
procedures.read('backup.devices', function(_, after, limit)
    return box.space.devices:select(after, { iterator = 'GT', limit = limit })
end)

-- Adds the links that have not expired, unless the device has one. Returns how many it added.
procedures.write('backup.restore_devices', function(now, devices)
    if memory.full() then error('the store has no memory left', 0) end
    local added = 0
    for _, device in ipairs(devices) do
        if device[4] > now and not box.space.devices:get(device[1]) then
            box.space.devices:replace(device)
            added = added + 1
        end
    end
    return added
end)
