local fiber = require('fiber')
local log = require('log')

local background = {}

-- Calls `step` for ever: again at once while it returns true, otherwise after `pause_s`. A failure is logged.
function background.loop(name, pause_s, step)
    fiber.new(function()
        while true do
            local ok, more = pcall(step)
            fiber.testcancel()
            if not ok then log.error('%s failed: %s', name, more) end
            fiber.sleep(not ok and 1 or more and 0 or pause_s)
        end
    end):name(name)
end

return background
