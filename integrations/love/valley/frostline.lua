-- frostline for LÖVE: the C library through LuaJIT's FFI, and a climate's textures. Copy this file into your game.

local ffi = require("ffi")

local frostline = {}

local function read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

--- Loads the library from a copy of its `dist` folder. After that, `frostline.NAME(...)` makes the call
-- `frostline_NAME`. It gives true for FROSTLINE_OK, gives false for FROSTLINE_NONE, and raises any error.
function frostline.load(dist)
  ffi.cdef((read(dist .. "/include/frostline.h"):gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", "")))
  local names = { Windows = "frostline.dll", OSX = "libfrostline.dylib" }
  local library = ffi.load(dist .. "/lib/" .. (names[ffi.os] or "libfrostline.so"))
  frostline.C = library
  frostline.glsl = "#pragma language glsl3\n#define FROSTLINE_SKY_RGBA8\n" .. read(dist .. "/share/frostline/frostline.glsl")
  setmetatable(frostline, { __index = function(_, name)
    local call = library["frostline_" .. name]
    frostline[name] = function(...)
      local status = call(...)
      if type(status) ~= "number" or name == "model_version" then return status end
      if status > library.FROSTLINE_NONE then error(ffi.string(library.frostline_last_error()), 2) end
      return status == library.FROSTLINE_OK
    end
    return frostline[name]
  end })
end

--- A struct with its size set, such as "Conditions".
function frostline.new(name)
  return ffi.new("frostline_" .. name, { size = ffi.sizeof("frostline_" .. name) })
end

--- Makes a handle, such as a "Map", with a call and all but its last argument. The garbage collector frees it.
function frostline.make(name, call, ...)
  local count, arguments, made = select("#", ...), { ... }, ffi.new("frostline_" .. name .. " *[1]")
  arguments[count + 1] = made
  frostline[call](unpack(arguments, 1, count + 1))
  return ffi.gc(made[0], frostline.C["frostline_" .. name:lower() .. "_free"])
end

--- Gives a shader the uniforms `climate`, `ground` and `sky`, and returns a function that brings them up to date.
function frostline.textures(climate, shader)
  local size, part, textures = ffi.new("uint32_t[3]"), frostline.new("Upload"), {}
  -- LÖVE has no integer textures, so each texel of the sky takes four.
  local across = { [0] = 1, 1, 4 }
  for kind, name in pairs({ [0] = "climate", "ground", "sky" }) do
    frostline.texture_size(climate, kind, size, size + 1, size + 2)
    local layers = {}
    for layer = 1, size[2] do layers[layer] = love.image.newImageData(across[kind] * size[0], size[1]) end
    textures[kind] = size[2] > 1 and love.graphics.newArrayImage(layers, { linear = true })
      or love.graphics.newImage(layers[1], { linear = true })
    shader:send(name, textures[kind])
  end
  return function()
    while frostline.next_upload(climate, part) do
      local pixels = love.image.newImageData(across[part.texture] * part.width, part.height)
      ffi.copy(pixels:getFFIPointer(), part.bytes, part.byte_count)
      textures[part.texture]:replacePixels(pixels, part.layer + 1, 1, across[part.texture] * part.x, part.y)
      pixels:release()
    end
  end
end

return frostline
