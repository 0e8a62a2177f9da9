-- A replica set on Tarantool's own Raft. This file configures it and tends its links; it takes no part in elections.
local fiber = require('fiber')
local fio = require('fio')
local log = require('log')
local socket = require('socket')
local uri = require('uri')
local background = require('flockwork.background')
local members = require('flockwork.members')
local role = require('flockwork.role')
local schema = require('flockwork.schema')

local replication = {}

-- How long a start or a change of links waits for a peer that is down or behind. The link keeps trying afterwards.
local LINK_WAIT_S = 1
local REMIND_EVERY_S = 3
local FOREVER_S = 1e9
-- See src/store/commands.ts.
local EXIT_TO_RESTART = 75

local function sources(settings, except)
    local list = {}
    for _, peer in ipairs(settings.peers) do
        if peer ~= except then
            table.insert(list, { uri = peer, login = schema.PEER_USER, password = settings.peer_password })
        end
    end
    return list
end

-- Tarantool's own errors do not name the peer. Runs while box.cfg waits.
local function name_awaited_peers(peers)
    fiber.sleep(REMIND_EVERY_S)
    while box.info.status == 'loading' do
        local awaited = {}
        for _, peer in ipairs(peers) do
            local address = uri.parse(peer)
            local link = socket.tcp_connect(address.ipv6 or address.host, address.service, LINK_WAIT_S)
            if link then link:close() else table.insert(awaited, peer) end
        end
        if #awaited == 0 then return end
        log.warn('an empty node waits for all of STORE_PEERS, and cannot reach %s', table.concat(awaited, ', '))
        fiber.sleep(REMIND_EVERY_S)
    end
end

-- The options of box.cfg that make this node one of a set.
function replication.options(settings)
    local major, minor = _TARANTOOL:match('^(%d+)%.(%d+)')
    if tonumber(major) * 100 + tonumber(minor) < 211 then
        error(('STORE_PEERS: needs Tarantool 2.11 or later, and this is %s. It lacks the elections and fencing without '
            .. 'which two nodes could take writes, so it serves only as a single node.'):format(_TARANTOOL), 0)
    end
    -- An empty node waits for every peer, since the one that is missing may be the one with the data.
    local empty = #fio.glob(fio.pathjoin(settings.data_dir, '*.snap')) == 0
    if empty then fiber.new(name_awaited_peers, settings.peers) end
    return {
        replication_connect_timeout = empty and FOREVER_S or LINK_WAIT_S,
        replication_sync_timeout = LINK_WAIT_S,
        listen = settings.listen,
        replication = sources(settings),
        replication_timeout = settings.heartbeat_s,
        election_mode = 'candidate',
        election_timeout = settings.heartbeat_s * 2,
        election_fencing_mode = 'soft',
        replication_synchro_quorum = 'N / 2 + 1',
        -- A leader that rolled back on a timeout would contradict a successor that confirms the same rows.
        replication_synchro_timeout = FOREVER_S,
    }
end

-- Until a majority of the peers has joined, Tarantool's quorum is a majority of too few.
function replication.has_majority(settings) return box.space._cluster:len() > #settings.peers / 2 end

-- How far this node is behind the leader, in seconds, or since when it has not heard from it.
function replication.lag_s()
    local leader = role.replicated and box.info.replication[box.info.election.leader]
    local upstream = leader and leader.upstream
    if not upstream then return 0 end
    return math.max(0, upstream.status == 'follow' and upstream.lag or upstream.idle or 0)
end

local function address_of(upstream) return (upstream.peer:gsub('^.*@', '')) end

-- Describes a link to a peer that is not working, if there is one.
function replication.problem()
    if not role.replicated then return nil end
    local links, peers = 0, #box.cfg.replication - 1
    for _, member in pairs(box.info.replication) do
        local upstream = member.upstream
        if upstream and upstream.status ~= 'follow' then
            local why = upstream.message or 'waiting'
            if why:match('credentials') then why = 'login refused, check STORE_PEER_PASSWORD' end
            return ('link to %s is %s: %s'):format(address_of(upstream), upstream.status, why)
        end
        if upstream then links = links + 1 end
    end
    -- Tarantool lists no link to a peer that it has not reached since its start, or that is not a member of the set.
    if links < peers then return ('linked to %d of its %d peers'):format(links, peers) end
end

-- A leader that wakes from a freeze may finish confirming its own rows just after it has learnt of its successor.
-- Tarantool 3.2.1 then books them to the successor, in memory only, and refuses all that its peers send. Only a node
-- that has led since its start can be in that state, so a real split-brain costs one restart and no more.
local function needs_restart(upstream)
    return role.prepared_term ~= nil and box.info.ro and (upstream.message or ''):match('already processed range')
end

-- Tarantool dials again after a network fault, but any other error stops a link for good. Yields.
local function restart_stopped_links(settings)
    for _, member in pairs(box.info.replication) do
        local upstream = member.upstream
        if upstream and upstream.status == 'stopped' then
            if needs_restart(upstream) then
                log.warn('restarting, since this former leader refuses the rows of its successor')
                os.exit(EXIT_TO_RESTART)
            end
            log.warn('restarting the link to %s: %s', address_of(upstream), upstream.message)
            box.cfg({ replication = sources(settings, address_of(upstream)) })
            box.cfg({ replication = sources(settings) })
            return
        end
    end
end

function replication.start(settings)
    members.start(#settings.peers)
    -- Tarantool stays read-only until it has caught up with each peer that it reached at its start. An empty peer cannot
    -- be caught up with before a writable node lets it join, so the two would wait for ever. Raft needs no such wait.
    box.cfg({ bootstrap_strategy = 'legacy', replication_connect_timeout = LINK_WAIT_S })
    box.cfg({ replication_connect_quorum = 0 })
    background.loop('links', 1, function() restart_stopped_links(settings) end)
    -- Resigning spares the others the wait for a leader that they would otherwise only find silent.
    box.ctl.on_shutdown(function() box.cfg({ election_mode = 'voter' }) end)
end

return replication
