-- A valley with cells of a metre, where a player leaves tracks in the snow and lights fires.

local ffi = require("ffi")
local frostline = require("frostline")

local WIDTH, HEIGHT, PIXELS = 192, 128, 5
local CELLS_A_SECOND = 12
local SEASONS = { [0] = "Winter", "Spring", "Summer", "Autumn" }

local game = { col = 70, row = 44, fires = {} }

local function metres_at(col, row)
  local aside = math.abs(row - HEIGHT / 2 - 12 * math.sin(col / 26))
  local bumps = love.math.noise(col / 24, row / 24) + 0.3 * love.math.noise(col / 7, row / 7)
  return 900 - 0.002 * col + 0.03 * aside + 0.006 * math.max(aside - 22, 0) ^ 2 * (0.6 + bumps)
end

local function relief_at(col, row)
  local across, down = metres_at(col + 1, row) - metres_at(col, row), metres_at(col, row + 1) - metres_at(col, row)
  local up = 1 / math.sqrt(1 + across * across + down * down)
  return 0.65 * up * (1 + 0.5 * across - 0.5 * down), up, 0, 1
end

--- `folder` is the one that this file is in.
function game.load(folder)
  frostline.load(folder .. "/../../c/dist")
  local metres = ffi.new("float[?]", WIDTH * HEIGHT)
  for at = 0, WIDTH * HEIGHT - 1 do metres[at] = metres_at(at % WIDTH, math.floor(at / WIDTH)) end
  local map = frostline.make("Map", "map_from_metres", WIDTH, HEIGHT, metres, WIDTH * HEIGHT)
  local place = frostline.new("SimulationOptions")
  frostline.default_simulation_options(place)
  place.cell_metres = 1
  game.climate = frostline.make("Climate", "simulate", map, place)
  frostline.set_inflow(game.climate, 0, HEIGHT / 2, 0.6, 0.6)
  game.seasons = frostline.make("Seasons", "seasons_new", nil)
  frostline.set_phase(game.seasons, 0.05)
  frostline.apply(game.seasons, game.climate)

  local file = assert(io.open(folder .. "/valley.glsl"))
  game.shader = love.graphics.newShader(frostline.glsl .. file:read("*a"))
  file:close()
  game.shader:send("cells", { WIDTH, HEIGHT })
  game.upload = frostline.textures(game.climate, game.shader)
  local relief = love.image.newImageData(WIDTH, HEIGHT)
  relief:mapPixel(relief_at)
  game.relief = love.graphics.newImage(relief, { linear = true })
  game.here, game.date = frostline.new("Conditions"), frostline.new("Date")
end

--- `across` and `down` are from -1 to 1.
function game.update(seconds, across, down)
  frostline.advance(game.seasons, seconds, nil)
  frostline.apply(game.seasons, game.climate)
  if across ~= 0 or down ~= 0 then
    local from_col, from_row, cells = game.col, game.row, CELLS_A_SECOND * seconds / math.sqrt(across ^ 2 + down ^ 2)
    game.col = math.min(math.max(game.col + across * cells, 0), WIDTH - 1)
    game.row = math.min(math.max(game.row + down * cells, 0), HEIGHT - 1)
    local step = frostline.path(from_col, from_row, game.col, game.row, 1.5)
    frostline.add_field(game.climate, frostline.C.FROSTLINE_FIELD_SNOW_PACKING, step, 5 * seconds)
  end
end

function game.light_fire()
  local fire, col, row = frostline.new("Influence"), math.floor(game.col), math.floor(game.row)
  frostline.campfire(frostline.disc(col, row, 6), fire)
  -- With the cell as its key, a second fire in one place is the same fire.
  frostline.set_influence(game.climate, row * WIDTH + col, fire)
  game.fires[row * WIDTH + col] = { col, row }
end

function game.sleep(days)
  frostline.advance_days(game.seasons, days, nil)
  frostline.apply(game.seasons, game.climate)
end

local function dot(col, row, radius, red, green, blue)
  love.graphics.setColor(red, green, blue)
  love.graphics.circle("fill", (col + 0.5) * PIXELS, (row + 0.5) * PIXELS, radius, 16)
end

function game.draw()
  local seconds = love.timer.getTime() % 3600
  game.upload()
  game.shader:send("seconds", seconds)
  love.graphics.setColor(1, 1, 1)
  love.graphics.setShader(game.shader)
  love.graphics.draw(game.relief, 0, 0, 0, PIXELS)
  love.graphics.setShader()
  for _, fire in pairs(game.fires) do
    dot(fire[1], fire[2], 6 + math.sin(17 * seconds), 1, 0.4, 0)
    dot(fire[1], fire[2], 3, 1, 0.9, 0.3)
  end
  dot(game.col, game.row, 5, 0.75, 0.1, 0.2)

  frostline.conditions(game.climate, game.col, game.row, game.here)
  frostline.date(game.seasons, game.date)
  love.graphics.setColor(0, 0, 0, 0.85)
  love.graphics.rectangle("fill", 0, 0, WIDTH * PIXELS, 24)
  love.graphics.setColor(1, 1, 1)
  local line = "%s, %02d:00.  It feels like %.0f °C, with %.0f cm of snow.      Arrows: walk    F: light a fire    S: sleep"
  local hour = math.floor(24 * game.date.time_of_day)
  love.graphics.print(line:format(SEASONS[game.date.season], hour, game.here.felt_celsius, game.here.snow_cm), 8, 5)
end

return game
