-- What `cache-service store backup` and `restore` call. A backup holds device links alone: any older copy of a session
-- or an entry could undo a logout or make a one-time code good again.
local utf8 = require('utf8')
local memory = require('flockwork.memory')
local procedures = require('flockwork.procedures')

-- Looks at `limit` links after the id `after`. Returns them as { id, client id, updated at, expires at }, and the last
-- id, or nil at the end. A backup is text, so it leaves out ids that are not UTF-8, which no client should have sent.
procedures.read('backup.devices', function(_, after, limit)
    local page, last_id = {}, nil
    for _, device in ipairs(box.space.devices:select(after, { iterator = 'GT', limit = limit })) do
        if utf8.len(device.id) and utf8.len(device.client_id) then table.insert(page, device) end
        last_id = device.id
    end
    return page, last_id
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
