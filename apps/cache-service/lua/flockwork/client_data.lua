-- The procedures that fetch and invalidate client data; hits.lua reads it. Only data.ended yields.
--
-- Most begin with a key: client id, data type and source version. A fetch is named by the token of its lease, and the
-- copy that it stores keeps that token.
local copies = require('flockwork.copies')
local devices = require('flockwork.devices')
local memory = require('flockwork.memory')
local procedures = require('flockwork.procedures')
local tally = require('flockwork.tally')
local watchers = require('flockwork.watchers')

-- Returns the copy's age and value, or nothing.
procedures.read('data.read_stale', function(now, client_id, data_type, version, max_age_ms)
    local copy, age = copies.get(now, { client_id, data_type, version })
    if copy and age < max_age_ms then return age, copy.value end
end)

-- Returns the token of a fetch that makes a new one needless, landed or running; or ''.
local function look(now, client_id, data_type, version, max_age_ms, stored_after)
    local key = { client_id, data_type, version }
    local copy, age = copies.get(now, key)
    if copy and age < max_age_ms and copy.stored_at > stored_after then return copy.token end
    local lease = copies.running(now, key)
    return lease and lease.token or ''
end
procedures.read('data.look', look)

-- As data.look, but where that finds nothing, it grants the lease and returns the caller's own token.
procedures.write('data.claim', function(now, client_id, data_type, version, max_age_ms, stored_after, token, lease_ms)
    local other = look(now, client_id, data_type, version, max_age_ms, stored_after)
    if other ~= '' then return other end
    copies.hold(now, { client_id, data_type, version }, token, lease_ms)
    return token
end)

procedures.read('data.holds', function(_, client_id, data_type, version, token)
    return copies.holds({ client_id, data_type, version }, token)
end)

-- Returns whether the lease is still the caller's.
procedures.write('data.renew', function(now, client_id, data_type, version, token, lease_ms)
    local key = { client_id, data_type, version }
    local held = copies.holds(key, token)
    if held then copies.hold(now, key, token, lease_ms) end
    return held
end)

-- Ends the lease. Returns whether the result is accepted, which it is even when there is no room to keep it.
procedures.write('data.finish', function(now, client_id, data_type, version, token, session_id, keep_ms, value)
    local key = { client_id, data_type, version }
    local accepted = copies.holds(key, token)
    if accepted and memory.tight() then
        -- Whoever gets the new value must not be given the older one afterwards.
        box.space.client_data:delete(key)
    elseif accepted then
        copies.put(now, key, token, session_id, keep_ms, value)
    end
    copies.release(key, token)
    return accepted
end)

-- Ends a lease that has no result, and passes the failure, if there is one, to those who follow it. A verdict is the
-- backend's word that the client has no such data.
procedures.write('data.release', function(_, client_id, data_type, version, token, failure, verdict)
    local key = { client_id, data_type, version }
    if verdict and copies.holds(key, token) then box.space.client_data:delete(key) end
    if failure and not verdict then tally.of(data_type).failures = tally.of(data_type).failures + 1 end
    copies.release(key, token, failure)
end)

-- Says what became of one fetch: 'running' and the lease's remaining time, 'stored' with age and value, or 'gone'.
-- While it is running, the watcher is signed up to hear of its end through data.ended.
procedures.read('data.follow', function(now, client_id, data_type, version, token, watcher)
    local key = { client_id, data_type, version }
    local copy, age = copies.get(now, key)
    if copy and copy.token == token then return 'stored', age, copy.value end
    local lease = copies.running(now, key)
    if lease == nil or lease.token ~= token then return 'gone' end
    watchers.sign_up(watcher, token)
    return 'running', lease.held_until - now
end)

procedures.waiting('data.ended', watchers.wait)

procedures.write('data.invalidate', copies.invalidate)

-- Returns the client id of each device, or ''. An app start counts as use of the device.
procedures.write('data.clients_of_devices', function(now, device_ids)
    local client_ids = {}
    for i, device_id in ipairs(device_ids) do client_ids[i] = devices.touch(now, device_id) or '' end
    return client_ids
end)
