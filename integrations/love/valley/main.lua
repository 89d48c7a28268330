local game = require("game")

local function axis(back, forward)
  return (love.keyboard.isDown(forward) and 1 or 0) - (love.keyboard.isDown(back) and 1 or 0)
end

function love.load()
  game.load(love.filesystem.getSource())
end

function love.update(seconds)
  game.update(seconds, axis("left", "right"), axis("up", "down"))
end

function love.keypressed(key)
  if key == "f" then
    game.light_fire()
  elseif key == "s" then
    game.sleep(1)
  elseif key == "escape" then
    love.event.quit()
  end
end

love.draw = game.draw
