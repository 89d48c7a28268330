# cmake -S . -B build -DCMAKE_PREFIX_PATH=FROSTLINE/integrations/c/dist && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(year C)

find_package(frostline 0.2 REQUIRED)

add_executable(year year.c)
target_link_libraries(year frostline::shared)

add_executable(year_static year.c)
target_link_libraries(year_static frostline::static)
