-- Lets an empty node join a set that is serving. Tarantool sends it the data, adds it to `_cluster`, and then sends the
-- log up to that point. This file acts in the transaction that adds it.
local log = require('log')
local transaction = require('flockwork.transaction')

local members = {}

local function absent_ids()
    local ids = {}
    for id, member in pairs(box.info.replication) do
        local following = member.downstream and member.downstream.status == 'follow'
        if id ~= box.info.id and not following then table.insert(ids, id) end
    end
    return ids
end

-- If the set is complete, the newcomer takes the place of the one member that is absent. Were both counted, no write
-- could commit before the newcomer was up, and a join that failed would leave too few to let another one in.
local function make_room(size)
    if box.space._cluster:len() < size then return end
    local absent = absent_ids()
    if #absent ~= 1 then
        error(('a new node replaces exactly one of the %d in STORE_PEERS, and %d are absent'):format(size, #absent), 0)
    end
    log.warn('a new node replaces member %d', absent[1])
    box.space._cluster:delete(absent[1])
    -- Makes the change synchronous, so that no majority can still count the old member.
    box.space.meta:replace({ 'barrier', 0 })
end

function members.start(size)
    box.space._cluster:before_replace(function(old)
        if old or box.session.type() == 'applier' then return end
        box.session.su('admin', make_room, size)
        -- If the log that the newcomer gets ends between a write and its confirmation, it waits for that for ever.
        transaction.hold_others()
    end)
end

return members
