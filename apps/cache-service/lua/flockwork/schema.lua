-- The spaces, the users and the version of both. Modules declare spaces as they load, and the leader creates them.
local schema = {}

-- To change a space that exists, change its declaration, add one to VERSION, and add the step that takes the data of
-- the version before there. A step runs once, on the leader, in the transaction that records the new version.
schema.VERSION = 1
schema.MIGRATIONS = {}

schema.SERVICE_USER = 'flockwork'
schema.PEER_USER = 'flockwork_peer'

local declared = {}

-- `format` lists { name, type }; `indexes` lists { name, { field, ... }, unique = false, type = 'hash' }.
function schema.space(name, definition)
    table.insert(declared, { name = name, format = definition.format, indexes = definition.indexes })
end

schema.space('meta', {
    format = { { 'key', 'string' }, { 'value', 'number' } },
    indexes = { { 'primary', { 'key' } } },
})

-- The version of the data here, or 0 before there is any.
function schema.stored_version()
    local meta = box.space.meta
    local row = meta and meta.index.primary and meta:get('schema_version')
    return row and row.value or 0
end

function schema.row_counts()
    local counts = setmetatable({}, { __serialize = 'map' })
    for _, space in ipairs(declared) do
        if space.name ~= 'meta' and box.space[space.name] then counts[space.name] = box.space[space.name]:len() end
    end
    return counts
end

local function ensure_space(definition, synchronous)
    local space = box.space[definition.name] or box.schema.space.create(definition.name, { format = definition.format })
    for _, index in ipairs(definition.indexes) do
        if not space.index[index[1]] then
            space:create_index(index[1], { parts = index[2], unique = index.unique, type = index.type })
        end
    end
    if (space.is_sync or false) ~= synchronous then space:alter({ is_sync = synchronous }) end
end

-- The entry points run with their owner's rights, so the service's user needs none on any space.
local function ensure_service_user(password, entry_points)
    local user = schema.SERVICE_USER
    box.schema.user.create(user, { if_not_exists = true })
    local stored_hash = box.space._user.index.name:get(user).auth['chap-sha1']
    if stored_hash ~= box.schema.user.password(password) then box.schema.user.passwd(user, password) end
    box.schema.user.revoke(user, 'execute', 'role', 'public', { if_exists = true })
    box.schema.user.revoke(user, 'alter', 'user', user, { if_exists = true })
    for _, name in ipairs(entry_points) do
        box.schema.func.create(name, { setuid = true, if_not_exists = true })
        box.schema.user.grant(user, 'execute', 'function', name, { if_not_exists = true })
    end
end

-- Peers cannot join, and so nothing can reach a quorum, before this user exists.
function schema.ensure_peer_user(password)
    if box.schema.user.exists(schema.PEER_USER) then return end
    box.atomic(function()
        box.schema.user.create(schema.PEER_USER, { password = password })
        box.schema.user.grant(schema.PEER_USER, 'replication')
    end)
end

-- Brings the schema up to date, or does nothing. Yields. Each transaction ends with a write to `meta`, which makes all
-- of it synchronous: a leader that falls here leaves nothing behind that the next one lacks.
function schema.apply(settings, entry_points)
    local synchronous = #settings.peers > 0
    local stored = schema.stored_version()
    for version = stored + 1, stored > 0 and schema.VERSION or 0 do
        box.atomic(function()
            schema.MIGRATIONS[version]()
            box.space.meta:replace({ 'schema_version', version })
        end)
    end
    box.atomic(function()
        for _, definition in ipairs(declared) do ensure_space(definition, synchronous) end
        ensure_service_user(settings.password, entry_points)
        -- On Tarantool 2.6 this role lets anyone who can connect run Lua as the administrator, with no password.
        box.schema.user.revoke('guest', 'execute', 'role', 'public', { if_exists = true })
        box.space.meta:replace({ 'schema_version', schema.VERSION })
    end)
end

return schema
