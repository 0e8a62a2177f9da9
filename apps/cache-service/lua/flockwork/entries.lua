-- Scratch values under a key, within the scope of a session or of none. Nothing here yields.
-- A refusal is nil and a DataErrorCode, and comes before any write.
local expiry = require('flockwork.expiry')
local memory = require('flockwork.memory')
local rows = require('flockwork.rows')
local schema = require('flockwork.schema')

local entries = {}

local JSON_KIND = '\1'
local MAX_EXACT = 2 ^ 53 - 1
-- Bounds the work of one logout. Any more are out of reach just the same, and go when they expire.
local DROPPED_WITH_SESSION = 1000

schema.space('entries', {
    format = {
        { 'scope', 'string' },
        { 'key', 'string' },
        { 'expires_at', 'number' },
        { 'updated_at', 'number' },
        { 'type', 'string' },
        { 'data', 'string' },
    },
    indexes = { { 'primary', { 'scope', 'key' } }, { 'expiry', { 'expires_at' }, unique = false } },
})
expiry.watch('entries', 'expires_at')

-- Returns the value as a view, its expiry and its type, or nil.
function entries.get(now, scope, key)
    rows.begin(2)
    rows.put_string(scope)
    rows.put_string(key)
    if not rows.find(box.space.entries, 3) then return nil end
    local expires_at = rows.number()
    if expires_at <= now then return nil end
    local _, type, data = rows.number(), rows.string(), rows.value()
    return data, expires_at, type
end

local function save(now, scope, key, expires_at, type, data)
    rows.begin(6)
    rows.put_string(scope)
    rows.put_string(key)
    rows.put_number(expires_at)
    rows.put_number(now)
    rows.put_string(type)
    rows.put_string(data)
    rows.replace(box.space.entries)
end

-- Returns whether it was stored.
function entries.set(now, scope, key, type, ttl_ms, if_absent, data)
    if if_absent and entries.get(now, scope, key) then return false end
    if memory.full() and #data > #(entries.get(now, scope, key) or '') then return nil, 'store_full' end
    save(now, scope, key, now + ttl_ms, type, data)
    return true
end

-- Deletes it, and returns the value or nil.
function entries.take(now, scope, key)
    local data = entries.get(now, scope, key)
    if data then box.space.entries:delete({ scope, key }) end
    return data
end

-- Returns the new count.
function entries.increment(now, scope, key, by, ttl_ms)
    local data, expires_at, type = entries.get(now, scope, key)
    if not data and memory.full() then return nil, 'store_full' end
    local before = not data and 0 or tonumber(tostring(data):match('^' .. JSON_KIND .. '(%-?%d+)$') or '')
    if not before or math.abs(before) > MAX_EXACT or math.abs(before + by) > MAX_EXACT then
        return nil, 'not_a_counter'
    end
    save(now, scope, key, expires_at or now + ttl_ms, type or '', ('%s%.0f'):format(JSON_KIND, before + by))
    return before + by
end

function entries.drop_scope(scope)
    for _, entry in ipairs(box.space.entries:select(scope, { limit = DROPPED_WITH_SESSION })) do
        box.space.entries:delete({ scope, entry.key })
    end
end

return entries
