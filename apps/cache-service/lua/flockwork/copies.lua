-- The cached copies of client data, and the leases under which they are fetched. Nothing here yields.
--
-- A copy or a lease counts only while its epoch is that of its data type. So a whole type is invalidated by one write,
-- and its old rows are left to expire.
local expiry = require('flockwork.expiry')
local memory = require('flockwork.memory')
local rows = require('flockwork.rows')
local schema = require('flockwork.schema')
local watchers = require('flockwork.watchers')

-- An expired lease that nobody took over is still good to its holder, who may only have sat out a failover.
local LEASE_KEPT_MS = 60 * 1000
local EPOCH_FIELD = 4

schema.space('client_data', {
    format = {
        { 'client_id', 'string' }, { 'type', 'string' }, { 'version', 'string' }, { 'epoch', 'number' },
        { 'expires_at', 'number' }, { 'stored_at', 'number' }, { 'value', 'string' }, { 'token', 'string' },
        { 'session_id', 'string' },
    },
    indexes = {
        { 'primary', { 'client_id', 'type', 'version' }, type = 'hash' },
        { 'client', { 'client_id', 'type' }, unique = false },
        { 'expiry', { 'expires_at' }, unique = false },
    },
})
-- Apart from the copies, so that a renewal does not rewrite a large row and eviction cannot take a lease.
schema.space('leases', {
    format = {
        { 'client_id', 'string' }, { 'type', 'string' }, { 'version', 'string' }, { 'epoch', 'number' },
        { 'expires_at', 'number' }, { 'held_until', 'number' }, { 'token', 'string' },
    },
    indexes = { { 'primary', { 'client_id', 'type', 'version' } }, { 'expiry', { 'expires_at' }, unique = false } },
})
-- Every type that was ever fetched.
schema.space('data_types', {
    format = { { 'type', 'string' }, { 'epoch', 'number' } },
    indexes = { { 'primary', { 'type' } } },
})

expiry.watch('client_data', 'expires_at')
expiry.watch('leases', 'expires_at')

local copies = {}

function copies.key_of(row) return { row[1], row[2], row[3] } end

memory.evictable('client_data', function(_, count)
    local space = box.space.client_data
    local soonest_to_expire = space.index.expiry:select({}, { limit = count })
    for _, copy in ipairs(soonest_to_expire) do space:delete(copies.key_of(copy)) end
    return #soonest_to_expire
end)

function copies.epoch(data_type)
    local row = box.space.data_types:get(data_type)
    return row and row.epoch or 0
end

-- Returns a copy's age, when it was stored and a view of its value; or nil. Every cache hit comes through here.
function copies.find(now, client_id, data_type, version, epoch)
    rows.begin(3)
    rows.put_string(client_id)
    rows.put_string(data_type)
    rows.put_string(version)
    if not rows.find(box.space.client_data, EPOCH_FIELD) then return nil end
    if rows.number() ~= epoch or rows.number() <= now then return nil end
    local stored_at = rows.number()
    return math.max(0, now - stored_at), stored_at, rows.value()
end

-- Returns the row of the copy under a key, and its age; or nil.
function copies.get(now, key)
    local age = copies.find(now, key[1], key[2], key[3], copies.epoch(key[2]))
    if age then return box.space.client_data:get(key), age end
end

-- Returns the lease under a key if a fetch is running there.
function copies.running(now, key)
    local lease = box.space.leases:get(key)
    if lease ~= nil and lease.held_until > now and lease.epoch == copies.epoch(key[2]) then return lease end
end

-- Whether the token's holder may still store: nobody has taken over, and nothing was invalidated since its claim.
function copies.holds(key, token)
    local lease = box.space.leases:get(key)
    return lease ~= nil and lease.token == token and lease.epoch == copies.epoch(key[2])
end

function copies.hold(now, key, token, lease_ms)
    if not box.space.data_types:get(key[2]) then box.space.data_types:insert({ key[2], 0 }) end
    local held_until, epoch = now + lease_ms, copies.epoch(key[2])
    box.space.leases:replace({ key[1], key[2], key[3], epoch, held_until + LEASE_KEPT_MS, held_until, token })
end

-- Ends the lease under a key if it is still the token's.
function copies.release(key, token, failure)
    local lease = box.space.leases:get(key)
    if lease == nil or lease.token ~= token then return end
    box.space.leases:delete(key)
    watchers.announce(token, failure)
end

-- Through rows.lua, which reads its own form of a number fastest.
function copies.put(now, key, token, session_id, keep_ms, value)
    local epoch = copies.epoch(key[2])
    rows.begin(9)
    for _, part in ipairs(key) do rows.put_string(part) end
    rows.put_number(epoch)
    rows.put_number(now + keep_ms)
    rows.put_number(now)
    rows.put_string(value)
    rows.put_string(token)
    rows.put_string(session_id)
    rows.replace(box.space.client_data)
end

-- Drops a client's copies and leases, of one type or all, in every version. Returns how many copies still counted.
function copies.invalidate(now, client_id, data_type)
    local prefix = data_type == nil and { client_id } or { client_id, data_type }
    for _, lease in ipairs(box.space.leases:select(prefix)) do copies.release(copies.key_of(lease), lease.token) end
    local count = 0
    for _, copy in ipairs(box.space.client_data.index.client:select(prefix)) do
        if copies.get(now, copies.key_of(copy)) then count = count + 1 end
        box.space.client_data:delete(copies.key_of(copy))
    end
    return count
end

function copies.invalidate_type(data_type)
    box.space.data_types:replace({ data_type, copies.epoch(data_type) + 1 })
end

return copies
