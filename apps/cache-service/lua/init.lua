-- One node of the store. `cache-service store` runs this file, and so can `tarantool init.lua`; see docs/store.md.
local directory = require('fio').abspath(debug.getinfo(1, 'S').source:match('^@(.-)[^/]*$') .. '.')
package.path = directory .. '/?.lua;' .. package.path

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
