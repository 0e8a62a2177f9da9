-- The STORE_* variables. src/store/settings.ts describes them, and checks them more kindly.
local uri = require('uri')

local settings = {}

-- Stands in for a password on loopback, where the driver would take an empty one to mean the guest user.
local LOOPBACK_PASSWORD = 'flockwork'

local function text(name)
    local value = os.getenv(name)
    return value ~= '' and value or nil
end

local function whole(name, default)
    local value = text(name) or tostring(default)
    if not value:match('^[1-9]%d*$') then error(name .. ': expected a whole number', 0) end
    return tonumber(value)
end

local function is_local(address)
    local host = (uri.parse(address) or {}).host or ''
    return host == 'unix/' or host == 'localhost' or host:match('^%[?::1%]?$') or host:match('^127%.[%d.]+$')
end

local function read_peers()
    local peers, seen = {}, {}
    for peer in (text('STORE_PEERS') or ''):gmatch('[^,%s]+') do
        if seen[peer] then error(('STORE_PEERS: lists %s twice'):format(peer), 0) end
        seen[peer] = true
        table.insert(peers, peer)
    end
    if #peers == 1 or #peers == 2 then error('STORE_PEERS: list at least three nodes, this one included', 0) end
    return peers
end

function settings.read()
    local listen = text('STORE_LISTEN') or '127.0.0.1:3301'
    local password = text('STORE_PASSWORD')
    if not password and not is_local(listen) then
        error('STORE_PASSWORD: is required when STORE_LISTEN is not a loopback address', 0)
    end
    local peers = read_peers()
    local peer_password = text('STORE_PEER_PASSWORD') or password or LOOPBACK_PASSWORD
    if #peers > 0 and peer_password == password and not is_local(listen) then
        error('STORE_PEER_PASSWORD: is required beyond loopback, and must differ from STORE_PASSWORD, since it can '
            .. 'read every session', 0)
    end
    -- Raft counts on a node to remember its votes and its log, through a power cut too.
    local fsync = text('STORE_FSYNC') or tostring(#peers > 0)
    if fsync ~= 'true' and fsync ~= 'false' then error('STORE_FSYNC: expected true or false', 0) end
    return {
        listen = listen,
        data_dir = text('STORE_DATA_DIR') or 'flockwork-data',
        password = password or LOOPBACK_PASSWORD,
        peers = peers,
        peer_password = peer_password,
        heartbeat_s = whole('STORE_HEARTBEAT_MS', 250) / 1000,
        memory_bytes = whole('STORE_MEMORY_MB', 1024) * 2 ^ 20,
        fsync = fsync == 'true',
        -- Set by the process that starts us and holds the other end of standard input.
        supervised = text('STORE_SUPERVISED') ~= nil,
    }
end

return settings
