-- One node of the store. `cache-service store` runs this file, and so can `tarantool init.lua`; see docs/store.md.
local directory = require('fio').abspath(debug.getinfo(1, 'S').source:match('^@(.-)[^/]*$') .. '.')
package.path = directory .. '/?.lua;' .. package.path

-- One item of a batch is one long trace through many small functions, and LuaJIT counts each tail call as an unrolled
-- loop. At its default limits it gives up, and interpreted FFI code is several times slower.
jit.opt.start('loopunroll=200', 'maxrecord=16000', 'maxsnap=2000', 'maxtrace=4000', 'maxmcode=8192')

-- LuaJIT collects each time its heap has doubled. Ours is tiny, so without this a few replies would start a full cycle.
rawset(_G, 'heap_ballast', require('ffi').new('char[?]', 8 * 2 ^ 20))

-- Each declares its spaces and procedures as it loads.
local MODULES = { 'sessions', 'entries', 'devices', 'backup', 'client_data', 'hits', 'admin' }

local ok, problem = pcall(function()
    for _, name in ipairs(MODULES) do require('flockwork.' .. name) end
    require('flockwork.node').start(require('flockwork.settings').read())
end)
if not ok then
    io.stderr:write(require('json').encode({ level = 'FATAL', message = tostring(problem) }), '\n')
    os.exit(1)
end
