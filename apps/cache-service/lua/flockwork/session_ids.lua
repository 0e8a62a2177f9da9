-- An id is used for one session only, which is what makes a logout final. The store's own ids can be told by their
-- shape and are never accepted from a caller. An id that a caller chose leaves a tombstone. Nothing here yields.
local digest = require('digest')
local expiry = require('flockwork.expiry')
local schema = require('flockwork.schema')

local session_ids = {}

local PREFIX = 'fw.'
local RANDOM_CHARACTERS = 32
local TOMBSTONE_MS = 24 * 3600 * 1000

schema.space('tombstones', {
    format = { { 'id', 'string' }, { 'expires_at', 'number' } },
    indexes = { { 'primary', { 'id' }, type = 'hash' }, { 'expiry', { 'expires_at' }, unique = false } },
})
expiry.watch('tombstones', 'expires_at')

-- Not digest.urandom, which falls back on rand() without a word when it cannot open this file.
local urandom = assert(io.open('/dev/urandom', 'rb'))
local pool, used = '', 0

-- 192 random bits.
function session_ids.generate()
    if used == #pool then pool, used = digest.base64_encode(assert(urandom:read(24 * 256)), { urlsafe = true }), 0 end
    used = used + RANDOM_CHARACTERS
    return PREFIX .. pool:sub(used - RANDOM_CHARACTERS + 1, used)
end

local function is_generated(id) return #id == #PREFIX + RANDOM_CHARACTERS and id:sub(1, #PREFIX) == PREFIX end

function session_ids.retire(now, id)
    if not is_generated(id) then box.space.tombstones:replace({ id, now + TOMBSTONE_MS }) end
end

-- Whether a caller may start a session under this id, given that no live session has it.
function session_ids.available(id) return not is_generated(id) and box.space.tombstones:get(id) == nil end

return session_ids
