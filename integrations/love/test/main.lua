-- Plays the valley through its own keys, and checks what it draws.

local folder = love.filesystem.getSource() .. "/../valley"
package.path = folder .. "/?.lua;" .. package.path
dofile(folder .. "/main.lua")
local game, frostline = require("game"), require("frostline")

local function hold(keys, seconds)
  love.keyboard.isDown = function(key) return keys:find(key) ~= nil end -- luacheck: ignore 122
  for _ = 1, 30 * seconds do love.update(1 / 30) end
end

-- Gives a function from a cell to its red, green and blue.
local function look(path)
  local canvas = love.graphics.newCanvas()
  canvas:renderTo(love.draw)
  local picture = canvas:newImageData()
  if path then
    local file = assert(io.open(path, "wb"))
    file:write(picture:encode("png"):getString())
    file:close()
  end
  return function(col, row) return picture:getPixel(5 * col + 2, 5 * row + 2) end
end

local function play(pictures)
  game.load(folder)
  local clear = frostline.new("Weather")
  frostline.named_weather(frostline.C.FROSTLINE_WEATHER_CLEAR, clear)
  frostline.set_weather(game.climate, clear)
  hold("right", 3)
  love.keypressed("f")
  hold("right down", 1)
  hold("right", 2)
  hold("", 20)
  local winter = look(pictures and pictures .. "/winter.png")
  local snow, track, by_the_fire = winter(85, 49), winter(85, 44), winter(104, 46)
  assert(snow > 0.8 and track < snow - 0.1 and track > 0.5, ("the snow is %.2f, and the track %.2f"):format(snow, track))
  assert(by_the_fire < 0.5 and winter(106, 44) > 0.9, "the fire has melted nothing")
  local red, _, blue = winter(82, 64)
  assert(blue > red + 0.1, "there is no river")

  for _ = 1, 3 do love.keypressed("s") end
  local r, g, b = look(pictures and pictures .. "/summer.png")(85, 44)
  assert(g > 1.15 * r and g > 1.5 * b, "the summer is not green")
  assert(select(2, pcall(frostline.advance, game.seasons, -1, nil)):find("seconds is %-1"))
end

function love.run()
  local has_passed, cause = pcall(play, arg[2])
  print(love.graphics.getRendererInfo() .. ": " .. (has_passed and "the valley is drawn as it was played." or cause))
  return function() return has_passed and 0 or 1 end
end
