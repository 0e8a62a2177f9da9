-- Gets and replaces rows through Tarantool's C interface, at about a third of the cost of box.space and its tuple
-- objects. The rows are ordinary tuples of strings and numbers, which box.space reads and writes as well.
-- Nothing here yields. Write only inside a transaction, since a commit may not happen under an FFI call.
local ffi = require('ffi')
local msgpack = require('msgpack')
local bytes = require('flockwork.bytes')

ffi.cdef('int box_replace(uint32_t space_id, const char *tuple, const char *tuple_end, box_tuple_t **result);')

local FIXARRAY, FIXSTR, FLOAT64, STR8, STR16, STR32 = 0x90, 0xa0, 0xcb, 0xd9, 0xda, 0xdb

local rows = {}
local input, output, last_value = bytes.reader(), bytes.writer(), bytes.writer()
local found = ffi.new('box_tuple_t *[1]')

-- Starts a key or a row of up to 15 fields, which `put_string` and `put_number` then fill.
function rows.begin(fields) output:reset():u8(FIXARRAY + fields) end

function rows.put_string(value)
    if #value <= 0xff then
        output:u8(STR8)
        output:u8(#value)
    else
        output:u8(STR32)
        output:u32(#value)
    end
    output:string(value)
end

function rows.put_number(value)
    output:u8(FLOAT64)
    output:f64(value)
end

-- Stores the row that was just put together.
function rows.replace(space)
    if ffi.C.box_replace(space.id, output.buffer, output.buffer + output.length, nil) ~= 0 then box.error() end
end

-- Looks up the primary key that was just put together. If there is such a row, `string`, `number` and `value` read
-- its fields in order from field `first`; read them before any other use of box.
function rows.find(space, first)
    if ffi.C.box_index_get(space.id, 0, output.buffer, output.buffer + output.length, found) ~= 0 then box.error() end
    local tuple = found[0]
    if tuple == nil then return false end
    input:open(ffi.C.box_tuple_field(tuple, first - 1), tonumber(ffi.C.box_tuple_bsize(tuple)))
    return true
end

local function string_size()
    local tag = input:u8()
    return tag == STR8 and input:u8() or tag == STR32 and input:u32() or tag == STR16 and input:u16() or tag - FIXSTR
end

function rows.string() return input:string(string_size()) end

-- A string field as a view. It is a copy, which outlasts any change to the row, but not the next call of this with the
-- same writer.
function rows.value(writer)
    writer = writer or last_value
    writer:reset():string(input:view(string_size()))
    return writer:view()
end

function rows.number()
    if input.at[0] == FLOAT64 then
        input:skip(1)
        return input:f64()
    end
    -- box.space writes a whole number as an integer.
    local start = ffi.cast('const char *', input.at)
    local value, stop = msgpack.decode_unchecked(start)
    input:skip(tonumber(stop - start))
    return tonumber(value)
end

return rows
