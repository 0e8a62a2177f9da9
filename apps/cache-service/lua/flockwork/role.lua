-- Whether this node may serve. It only reads what Tarantool has decided.
local role = {
    -- Whether this node is one of a Raft replica set.
    replicated = false,
    -- The term in which this node last brought the schema up to date.
    prepared_term = nil,
}

function role.term() return role.replicated and box.info.election.term or 0 end

function role.writable()
    if box.info.ro then return false end
    if not role.replicated then return true end
    -- Before Tarantool 3.7 a new leader is writable a moment before it has settled its predecessor's transactions.
    local queue = box.info.synchro.queue
    return queue.owner == box.info.id and queue.term == role.term()
end

-- A deposed leader still says yes for a while. What keeps its answers from callers is in transaction.lua.
function role.leading() return role.prepared_term ~= nil and role.writable() and role.prepared_term == role.term() end

return role
