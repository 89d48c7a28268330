dofile(love.filesystem.getSource() .. "/../valley/conf.lua")
