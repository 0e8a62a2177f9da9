-- What the whole fleet has done with each data type, since this process started. Only the admin page reads it.
local tally = {}

local by_type = {}

function tally.of(data_type)
    by_type[data_type] = by_type[data_type] or { hits = 0, misses = 0, failures = 0 }
    return by_type[data_type]
end

return tally
