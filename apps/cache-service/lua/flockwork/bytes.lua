-- Reads and writes big-endian fields, as packages/wire does. With rows.lua, this is all the code that holds pointers.
-- It keeps to what LuaJIT compiles: no string.byte loops, no concatenation, no table of parts.
local bit = require('bit')
local ffi = require('ffi')

local bytes = {}

-- Thrown by a reader that meets something other than the field it was asked for.
bytes.MALFORMED = setmetatable({}, { __tostring = function() return 'malformed bytes' end })

local byte_pointer = ffi.typeof('const uint8_t *')
local word_pointer = ffi.typeof('int32_t *')
local double = ffi.new('union { double value; struct { int32_t low, high; }; }')
assert(ffi.abi('le'), 'the store needs a little-endian processor')

-- Stands in for a string of bytes that lie elsewhere, and lasts only as long as they do. Values travel like this, since
-- LuaJIT interns each string under a hash of a few of its bytes, and values that look alike pile up in one chain.
local view = ffi.metatype('struct { const uint8_t *at; int32_t size; }', {
    __len = function(self) return self.size end,
    __tostring = function(self) return ffi.string(self.at, self.size) end,
})

bytes.view = view

local Reader = {}

-- Whoever points a reader at a string keeps that string alive for as long as it is read.
function Reader:open(source, size)
    self.at = ffi.cast(byte_pointer, source)
    self.left = size
    return self
end

-- Steps over `size` bytes and returns where they begin.
function Reader:skip(size)
    if size > self.left then error(bytes.MALFORMED) end
    local at = self.at
    self.at = at + size
    self.left = self.left - size
    return at
end

function Reader:u8() return self:skip(1)[0] end

function Reader:u16()
    local at = self:skip(2)
    return at[0] * 0x100 + at[1]
end

function Reader:u32()
    local at = self:skip(4)
    return at[0] * 0x1000000 + at[1] * 0x10000 + at[2] * 0x100 + at[3]
end

-- Only a finite one: LuaJIT keeps its own type tags in the bits of a NaN.
function Reader:f64()
    local words = ffi.cast(word_pointer, self:skip(8))
    local high = bit.bswap(words[0])
    if bit.band(high, 0x7ff00000) == 0x7ff00000 then error(bytes.MALFORMED) end
    double.high, double.low = high, bit.bswap(words[1])
    return double.value
end

function Reader:string(size) return ffi.string(self:skip(size), size) end

function Reader:view(size) return view(self:skip(size), size) end

function Reader:text() return self:string(self:u8()) end

bytes.reader = ffi.metatype('struct { const uint8_t *at; int32_t left; }', { __index = Reader })

ffi.cdef('void *realloc(void *, size_t);')

local Writer = {}

local function grow(writer, needed)
    local buffer = ffi.C.realloc(writer.buffer, needed * 2)
    if buffer == nil then error('out of memory') end
    writer.buffer, writer.capacity = buffer, needed * 2
end

function Writer:reset()
    self.length = 0
    return self
end

-- Claims the next `size` bytes and returns where they begin, which holds until the next claim.
function Writer:claim(size)
    local length = self.length
    if length + size > self.capacity then grow(self, length + size) end
    self.length = length + size
    return self.buffer + length
end

function Writer:u8(value) self:claim(1)[0] = value end

function Writer:u32_at(offset, value) ffi.cast(word_pointer, self.buffer + offset)[0] = bit.bswap(value) end

function Writer:u32(value) ffi.cast(word_pointer, self:claim(4))[0] = bit.bswap(value) end

function Writer:f64(value)
    local words = ffi.cast(word_pointer, self:claim(8))
    double.value = value
    words[0], words[1] = bit.bswap(double.high), bit.bswap(double.low)
end

function Writer:copy(source, size) ffi.copy(self:claim(size), source, size) end

-- Takes a view as well.
function Writer:string(value) self:copy(type(value) == 'string' and value or value.at, #value) end

function Writer:text(value)
    self:u8(#value)
    self:string(value)
end

function Writer:view() return view(self.buffer, self.length) end

function Writer:finish() return self.length == 0 and '' or ffi.string(self.buffer, self.length) end

-- A writer's buffer is never freed, so make each one once, at load. Fibers can share it as long as none yields with it.
bytes.writer = ffi.metatype('struct { uint8_t *buffer; int32_t length, capacity; }', { __index = Writer })

return bytes
