-- Login sessions. Nothing here yields. A refusal is nil and a DataErrorCode, and comes before any write.
-- An absent text is empty and an absent number 0, as on the wire. An id may be a view, which saves making a string.
local bytes = require('flockwork.bytes')
local devices = require('flockwork.devices')
local entries = require('flockwork.entries')
local expiry = require('flockwork.expiry')
local memory = require('flockwork.memory')
local rows = require('flockwork.rows')
local schema = require('flockwork.schema')
local session_ids = require('flockwork.session_ids')
local transaction = require('flockwork.transaction')

local sessions = {}

local NEVER = 2 ^ 52
local EXPIRES_AT_FIELD, EXPIRY_RANK_FIELD = 3, 11
-- A read rewrites the expiry only when that moves it by this share of the TTL, or by this long if that is less.
local SLIDE_SHARE, SLIDE_MS = 0.01, 1000
-- Past this size it is cheaper to log the change than the row.
local SMALL_DATA_BYTES = 1024

schema.space('sessions', {
    format = {
        { 'id', 'string' },
        { 'client_id', 'string' },
        { 'expires_at', 'number' },
        { 'ends_at', 'number' },
        { 'ttl_ms', 'number' },
        { 'updated_at', 'number' },
        { 'revision', 'number' },
        { 'version', 'string' },
        -- What its entries are stored under, from the first one on. Unlike the id, it survives a rotation.
        { 'scope', 'string' },
        { 'data', 'string' },
        { 'expiry_rank', 'number' },
    },
    indexes = {
        { 'primary', { 'id' }, type = 'hash' },
        { 'client', { 'client_id' }, unique = false },
        { 'expiry', { 'expiry_rank' }, unique = false },
    },
})

local loaded_client_id = bytes.writer()

local function load(id)
    rows.begin(1)
    rows.put_string(id)
    if not rows.find(box.space.sessions, 2) then return nil end
    return {
        id = id,
        client_id = rows.value(loaded_client_id),
        expires_at = rows.number(),
        ends_at = rows.number(),
        ttl_ms = rows.number(),
        updated_at = rows.number(),
        revision = rows.number(),
        version = rows.string(),
        scope = rows.string(),
        data = rows.value(),
    }
end

local serial = 0

-- Sorts as the expiry does, but seldom twice the same. All of a batch's sessions may end in one millisecond, and the
-- index is quick only while it can tell rows apart by a whole number.
local function expiry_rank(expires_at)
    serial = (serial + 1) % 1000
    return math.floor(expires_at) * 1000 + serial
end

local function save(session)
    rows.begin(11)
    rows.put_string(session.id)
    rows.put_string(session.client_id)
    rows.put_number(session.expires_at)
    rows.put_number(session.ends_at)
    rows.put_number(session.ttl_ms)
    rows.put_number(session.updated_at)
    rows.put_number(session.revision)
    rows.put_string(session.version)
    rows.put_string(session.scope)
    rows.put_string(session.data)
    rows.put_number(expiry_rank(session.expires_at))
    rows.replace(box.space.sessions)
end

local function delete(now, id)
    id = tostring(id)
    box.space.sessions:delete(id)
    session_ids.retire(now, id)
end

local function remove(session, now)
    delete(now, session.id)
    if session.scope ~= '' then entries.drop_scope(session.scope) end
end

expiry.watch('sessions', 'expires_at', remove)

-- A session that is found expired is removed there and then, so that no slower clock can find it alive again.
local function find(now, id)
    local session = load(id)
    if not session or session.expires_at > now then return session end
    if transaction.writable then remove(session, now) end
    return nil
end

local function slid_expiry(now, session) return math.min(now + session.ttl_ms, session.ends_at) end

local function save_changed(now, session, device_id)
    session.updated_at, session.expires_at = now, slid_expiry(now, session)
    save(session)
    if device_id ~= '' and #session.client_id > 0 then devices.link(now, device_id, tostring(session.client_id)) end
end

-- Returns the id.
function sessions.create(now, id, client_id, device_id, version, ttl_ms, max_age_ms, data)
    id = tostring(id)
    if id ~= '' then
        if find(now, id) then return nil, 'session_exists' end
        if not session_ids.available(id) then return nil, 'session_gone' end
    end
    if memory.full() then return nil, 'store_full' end
    local session = {
        id = id ~= '' and id or session_ids.generate(),
        client_id = client_id,
        expires_at = 0,
        ends_at = max_age_ms > 0 and now + max_age_ms or NEVER,
        ttl_ms = ttl_ms,
        updated_at = 0,
        revision = 1,
        version = version,
        scope = '',
        data = data,
    }
    save_changed(now, session, device_id)
    return session.id
end

-- Returns the session, or nil.
function sessions.get(now, id, touch)
    local session = find(now, id)
    if not (session and touch and transaction.writable) then return session end
    local expires_at = slid_expiry(now, session)
    if expires_at - session.expires_at < math.min(session.ttl_ms * SLIDE_SHARE, SLIDE_MS) then return session end
    session.expires_at = expires_at
    if #session.data <= SMALL_DATA_BYTES then
        save(session)
    else
        box.space.sessions:update(tostring(id), {
            { '=', EXPIRES_AT_FIELD, expires_at },
            { '=', EXPIRY_RANK_FIELD, expiry_rank(expires_at) },
        })
    end
    return session
end

-- Returns the new revision.
function sessions.update(now, id, client_id, device_id, version, ttl_ms, if_revision, data)
    local session = find(now, id)
    if not session then return nil, 'session_gone' end
    if if_revision ~= 0 and if_revision ~= session.revision then return nil, 'conflict' end
    if #data > #session.data and memory.full() then return nil, 'store_full' end
    if client_id ~= '' then session.client_id = client_id end
    if version ~= '' then session.version = version end
    if ttl_ms > 0 then session.ttl_ms = ttl_ms end
    session.revision, session.data = session.revision + 1, data
    save_changed(now, session, device_id)
    return session.revision
end

-- Returns the new id. The old one is gone as after a logout.
function sessions.rotate(now, id)
    local session = find(now, id)
    if not session then return nil, 'session_gone' end
    delete(now, id)
    session.id = session_ids.generate()
    save_changed(now, session, '')
    return session.id
end

-- Returns whether it was live. An unknown id is retired too: the write that creates it may still be on its way.
function sessions.destroy(now, id)
    local session = load(id)
    if session then remove(session, now) else session_ids.retire(now, tostring(id)) end
    return session ~= nil and session.expires_at > now
end

-- Returns how many were live.
function sessions.destroy_all(now, client_id)
    local count = 0
    if client_id == '' then return count end
    for _, session in ipairs(box.space.sessions.index.client:select(client_id, { limit = 2 ^ 31 })) do
        if session.expires_at > now then count = count + 1 end
        remove(session, now)
    end
    return count
end

-- The scope of the entries of this session, '' for those of no session, or nil if it can have none.
function sessions.scope(now, id, create)
    if #id == 0 then return '' end
    local session = find(now, id)
    if not session or (session.scope == '' and not create) then return nil end
    if session.scope == '' then
        session.scope = session_ids.generate()
        save(session)
    end
    return session.scope
end

function sessions.of_client(now, client_id, limit)
    local found = {}
    for _, session in ipairs(box.space.sessions.index.client:select(client_id, { limit = limit })) do
        if session.expires_at > now then
            table.insert(found, {
                id = session.id,
                version = session.version,
                revision = session.revision,
                updatedAt = session.updated_at,
                expiresAt = session.expires_at,
                bytes = #session.data,
            })
        end
    end
    return found
end

return sessions
