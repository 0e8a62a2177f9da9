-- The procedures behind the admin page. Nothing here yields, and no session id or session data leaves the store.
local digest = require('digest')
local copies = require('flockwork.copies')
local devices = require('flockwork.devices')
local procedures = require('flockwork.procedures')
local sessions = require('flockwork.sessions')
local tally = require('flockwork.tally')

-- Enough to tell one client's sessions apart, and far too little to work out an id from.
local HANDLE_LENGTH = 10
local ALL = 2 ^ 31

local function handle_of(session_id) return string.hex(digest.sha256(session_id)):sub(1, HANDLE_LENGTH) end

-- Returns the number of rows by space, and each data type's tally and running fetches.
procedures.read('admin.overview', function(now)
    local types, fetching = {}, {}
    for _, lease in box.space.leases:pairs() do
        if lease.held_until > now then fetching[lease.type] = (fetching[lease.type] or 0) + 1 end
    end
    for _, row in box.space.data_types:pairs() do
        local counts = table.copy(tally.of(row.type))
        counts.type, counts.fetching = row.type, fetching[row.type] or 0
        table.insert(types, counts)
    end
    local space = box.space
    return {
        sessions = space.sessions:len(),
        entries = space.entries:len(),
        devices = space.devices:len(),
        copies = space.client_data:len(),
    }, types
end)

local function copies_of(now, client_id)
    local found = {}
    for _, row in box.space.client_data.index.client:pairs(client_id) do
        if copies.get(now, copies.key_of(row)) then
            table.insert(found, {
                type = row.type,
                version = row.version,
                storedAt = row.stored_at,
                expiresAt = row.expires_at,
                bytes = #row.value - 1,
                session = row.session_id ~= '' and handle_of(row.session_id) or nil,
            })
        end
    end
    return found
end

local function fetches_of(now, client_id)
    local found = {}
    for _, row in box.space.leases:pairs(client_id) do
        if copies.running(now, copies.key_of(row)) then
            table.insert(found, { type = row.type, version = row.version })
        end
    end
    return found
end

-- Returns what the store has of one client, with at most `limit` sessions and devices.
procedures.read('admin.client', function(now, client_id, limit)
    local found = sessions.of_client(now, client_id, limit)
    for _, session in ipairs(found) do
        session.handle, session.id = handle_of(session.id), nil
    end
    return {
        now = now,
        sessions = found,
        devices = devices.of_client(now, client_id, limit),
        copies = copies_of(now, client_id),
        fetches = fetches_of(now, client_id),
    }
end)

-- Ends the client's session with this handle, or without one all of them. Returns how many it ended.
procedures.write('admin.log_out', function(now, client_id, handle)
    if handle == nil then return sessions.destroy_all(now, client_id) end
    for _, session in ipairs(sessions.of_client(now, client_id, ALL)) do
        if handle_of(session.id) == handle and sessions.destroy(now, session.id) then return 1 end
    end
    return 0
end)

procedures.write('admin.unlink_device', devices.unlink)

-- Returns false, and does nothing, for a type that was never fetched.
procedures.write('admin.invalidate_type', function(_, data_type)
    local known = box.space.data_types:get(data_type) ~= nil
    if known then copies.invalidate_type(data_type) end
    return known
end)
