function love.conf(settings)
  settings.version = "11.4"
  settings.window = { title = "frostline: a valley", width = 960, height = 640, vsync = 1 }
  settings.gammacorrect = true
  settings.modules.audio = false
end
