-- Which client last logged in on a device. Nothing here yields.
local expiry = require('flockwork.expiry')
local schema = require('flockwork.schema')
local transaction = require('flockwork.transaction')

local devices = {}

local DAY_MS = 24 * 3600 * 1000
local FORGET_AFTER_MS = 180 * DAY_MS

schema.space('devices', {
    format = { { 'id', 'string' }, { 'client_id', 'string' }, { 'updated_at', 'number' }, { 'expires_at', 'number' } },
    indexes = {
        { 'primary', { 'id' } },
        { 'client', { 'client_id' }, unique = false },
        { 'expiry', { 'expires_at' }, unique = false },
    },
})
expiry.watch('devices', 'expires_at')

local function find(now, id)
    local device = box.space.devices:get(id)
    return device and device.expires_at > now and device or nil
end

-- A link that is in use is written again once a day, not on each use.
function devices.link(now, id, client_id)
    local device = find(now, id)
    if device and device.client_id == client_id and now - device.updated_at < DAY_MS then return end
    box.space.devices:replace({ id, client_id, now, now + FORGET_AFTER_MS })
end

-- Returns the client id, or nil. Counts as a use of the link.
function devices.touch(now, id)
    local device = find(now, id)
    if device and transaction.writable then devices.link(now, id, device.client_id) end
    return device and device.client_id
end

-- Returns whether there was a link.
function devices.unlink(now, id)
    local device = box.space.devices:delete(id)
    return device ~= nil and device.expires_at > now
end

function devices.of_client(now, client_id, limit)
    local found = {}
    for _, device in ipairs(box.space.devices.index.client:select(client_id, { limit = limit })) do
        if device.expires_at > now then table.insert(found, { deviceId = device.id, updatedAt = device.updated_at }) end
    end
    return found
end

return devices
