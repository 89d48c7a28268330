# Gives the targets frostline::shared and frostline::static, and frostline_SHADER_DIR.

get_filename_component(_frostline "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(frostline_SHADER_DIR "${_frostline}/share/frostline")

if(NOT TARGET frostline::shared)
  add_library(frostline::shared SHARED IMPORTED)
  set_target_properties(frostline::shared PROPERTIES
    IMPORTED_LOCATION "${_frostline}/lib/@SHARED@"
    IMPORTED_IMPLIB "${_frostline}/lib/frostline.dll.lib"
    INTERFACE_INCLUDE_DIRECTORIES "${_frostline}/include")

  string(REPLACE " " ";" _frostline_system "@SYSTEM_LIBRARIES@")
  # MSVC's list ends with a flag, which CMake would take for a path.
  list(FILTER _frostline_system EXCLUDE REGEX "^/")
  add_library(frostline::static STATIC IMPORTED)
  set_target_properties(frostline::static PROPERTIES
    IMPORTED_LOCATION "${_frostline}/lib/@ARCHIVE@"
    INTERFACE_INCLUDE_DIRECTORIES "${_frostline}/include"
    INTERFACE_LINK_LIBRARIES "${_frostline_system}")
endif()
