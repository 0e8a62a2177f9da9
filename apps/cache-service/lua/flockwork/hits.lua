-- Serves the cache hits among a batch of clientDataGet items. They arrive and leave in the framing of packages/wire, so
-- the service looks only at the items that are not hits. Nothing here yields.
local bytes = require('flockwork.bytes')
local copies = require('flockwork.copies')
local framing = require('flockwork.framing')
local procedures = require('flockwork.procedures')
local tally = require('flockwork.tally')

-- A call stops once its replies pass this size, and the service sends the rest of the items again.
local REPLY_BYTES = 1024 * 1024
local SOURCE_CACHE = 0

local items, body, reply = bytes.reader(), bytes.reader(), bytes.writer()

local function read_fields()
    local client_id = body:text()
    local data_type = body:text()
    return client_id, data_type, body:f64()
end

-- Returns nothing for a hit that needs no more. Otherwise returns the note for the service, whose kinds are in
-- src/client-data/procedures.ts.
local function serve_item(now, by_type, at)
    local header = framing.next(items, body)
    local ok, client_id, data_type, max_age_ms = pcall(read_fields)
    local source = ok and body.left == 0 and client_id ~= '' and by_type[data_type]
    if not source then return { 'unusable', at } end
    if max_age_ms < 0 or max_age_ms > source.ttlMs then max_age_ms = source.ttlMs end

    source.epoch = source.epoch or copies.epoch(data_type)
    local age, stored_at, value = copies.find(now, client_id, data_type, source.version, source.epoch)
    if not age or age >= max_age_ms then
        source.misses = source.misses + 1
        local lease = copies.running(now, { client_id, data_type, source.version })
        return { 'miss', at, lease and lease.token or '', stored_at or 0, age or -1 }
    end

    source.hits = source.hits + 1
    local due = age >= source.ttlMs - source.refreshAheadMs
    local body_at = framing.begin_reply(reply, header)
    reply:u8(SOURCE_CACHE)
    reply:u8(due and 1 or 0)
    reply:f64(age)
    reply:string(value)
    framing.end_reply(reply, body_at, 0)
    if due and not copies.running(now, { client_id, data_type, source.version }) then return { 'due', at } end
end

-- `sources` lists { type, version, ttlMs, refreshAheadMs }. Returns the replies to the hits, how many bytes of
-- the items it got through, its notes on the others, and the number of hits for each source.
procedures.read('data.read', function(now, framed_items, sources)
    local by_type, notes, hits = {}, {}, {}
    for _, source in ipairs(sources) do
        source.hits, source.misses, by_type[source.type] = 0, 0, source
    end
    items:open(framed_items, #framed_items)
    reply:reset()
    while items.left > 0 and reply.length < REPLY_BYTES do
        local note = serve_item(now, by_type, #framed_items - items.left)
        if note then notes[#notes + 1] = note end
    end
    for position, source in ipairs(sources) do
        local counts = tally.of(source.type)
        counts.hits, counts.misses = counts.hits + source.hits, counts.misses + source.misses
        hits[position] = source.hits
    end
    return reply:finish(), #framed_items - items.left, notes, hits
end)
