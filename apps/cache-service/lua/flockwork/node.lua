-- Starts Tarantool and exposes the four functions that the service's user may call.
local clock = require('clock')
local console = require('console')
local fiber = require('fiber')
local fio = require('fio')
local log = require('log')
local socket = require('socket')
local background = require('flockwork.background')
local batch = require('flockwork.batch')
local expiry = require('flockwork.expiry')
local memory = require('flockwork.memory')
local procedures = require('flockwork.procedures')
local replication = require('flockwork.replication')
local role = require('flockwork.role')
local schema = require('flockwork.schema')
local transaction = require('flockwork.transaction')

local node = {}

-- Goes up when a service of the release before could no longer use these functions. See src/store/node.ts.
local API_VERSION = 1

-- Long enough for a peer to win the election, and for the problem to be seen.
local STAND_ASIDE_S = 10

local standing_aside_because = nil

local function newer_data()
    if schema.stored_version() <= schema.VERSION then return nil end
    return ('the data has schema version %d, and this release knows only up to %d'):format(
        schema.stored_version(), schema.VERSION)
end

-- Does not yield.
local function status()
    local info = box.info
    return { 'ok', 1, {
        apiVersion = API_VERSION,
        clockMs = clock.monotonic() * 1000,
        nodeId = info.uuid,
        setId = (info.replicaset or info.cluster).uuid,
        leader = role.leading(),
        term = role.term(),
        lagSeconds = replication.lag_s(),
        memoryUsedBytes = memory.used_bytes,
        memoryLimitBytes = memory.limit_bytes,
        rows = schema.row_counts(),
        problem = newer_data() or standing_aside_because or (transaction.disk_failing() and 'the disk takes no writes')
            or (memory.full() and 'the memory is full') or replication.problem(),
    } }
end

-- Each returns one array that starts with a status, the only shape that the driver's old call request leaves alone.
local entry_points = {
    flockwork_serve = batch.serve,
    flockwork_call = procedures.call,
    flockwork_wait = procedures.wait,
    flockwork_status = status,
}

-- A node that has become writable brings the schema up to date before it serves. Yields.
local function prepare_to_lead(settings)
    if role.leading() or box.info.ro then return end
    if role.replicated then
        if newer_data() then return box.cfg({ election_mode = 'voter' }) end
        if not role.writable() then return end
        if box.space._cluster:len() == 1 then
            -- Alone, so far: no peer can lack these writes, or run a Tarantool too old for them.
            box.schema.upgrade()
            schema.ensure_peer_user(settings.peer_password)
        end
        if transaction.held or not replication.has_majority(settings) then return end
    end
    local term, names = role.term(), {}
    for name in pairs(entry_points) do table.insert(names, name) end
    schema.apply(settings, names)
    role.prepared_term = term
end

-- A leader that cannot prepare would hold the election and serve nobody, though a peer on another release could. Yields.
local function prepare_or_stand_aside(settings)
    local ok, problem = pcall(prepare_to_lead, settings)
    if ok or not role.writable() then return end
    standing_aside_because = ('cannot bring the schema up to date: %s'):format(problem)
    log.error('%s', standing_aside_because)
    box.cfg({ election_mode = 'voter' })
    fiber.sleep(STAND_ASIDE_S)
    standing_aside_because = nil
    box.cfg({ election_mode = 'candidate' })
end

local function exit_with_supervisor(settings)
    fiber.create(function()
        socket.iowait(0, 'R')
        -- A private store's socket has a directory to itself, which its service is no longer there to remove.
        local path = settings.listen:match('^unix/:(.+)')
        if path and fio.unlink(path) then fio.rmdir(fio.dirname(path)) end
        os.exit(0)
    end)
end

local function configure(settings)
    local options = role.replicated and replication.options(settings) or {}
    for name, value in pairs({
        work_dir = settings.data_dir,
        feedback_enabled = false,
        log_format = 'json',
        log_level = 4,
        memtx_memory = memory.hard_limit_bytes(settings.memory_bytes),
        memtx_max_tuple_size = 16 * 2 ^ 20,
        wal_mode = settings.fsync and 'fsync' or 'write',
        -- Bounds the disk that the log takes, and the time that a restart spends replaying it.
        checkpoint_wal_threshold = math.max(settings.memory_bytes, 256 * 2 ^ 20),
        readahead = 2 ^ 20,
        -- Commits that wait for a lost quorum each hold a slot, and must leave room for status calls.
        net_msg_max = 8192,
    }) do
        options[name] = value
    end
    -- Values are Lua strings on every version, and a large logout may take longer than Tarantool's default allows.
    local has_compat, compat = pcall(require, 'compat')
    if has_compat then pcall(function() compat.binary_data_decoding = 'old' end) end
    if fiber.set_max_slice then fiber.set_max_slice({ warn = 1, err = 60 }) end

    fio.umask(tonumber('077', 8))
    local made, problem = fio.mktree(settings.data_dir)
    if not made then error(('STORE_DATA_DIR: %s'):format(problem), 0) end
    box.cfg(options)
end

function node.start(settings)
    if settings.supervised then exit_with_supervisor(settings) end
    for name, entry_point in pairs(entry_points) do rawset(_G, name, entry_point) end
    role.replicated = #settings.peers > 0
    configure(settings)
    memory.start(settings.memory_bytes)
    expiry.start()
    if role.replicated then
        replication.start(settings)
        background.loop('leadership', 0.02, function() prepare_or_stand_aside(settings) end)
    else
        if newer_data() then error('STORE_DATA_DIR: ' .. newer_data(), 0) end
        if box.space.meta and box.space.meta.is_sync then
            error('STORE_PEERS: is required, since this data belongs to a replica set', 0)
        end
        box.schema.upgrade()
        prepare_to_lead(settings)
        box.cfg({ listen = settings.listen })
    end
    console.listen('unix/:./console.sock')
    log.warn('the store is listening on %s', box.info.listen)
end

return node
