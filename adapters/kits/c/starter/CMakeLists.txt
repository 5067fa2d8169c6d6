cmake_minimum_required(VERSION 3.16)
project(toy LANGUAGES C)

set(CMAKE_C_STANDARD 11)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

add_library(toy MODULE adapter.c game.c timed.c toy.c)
target_include_directories(toy PRIVATE include)
set_target_properties(toy PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden)

enable_testing()
include(cmake/Ecsuite.cmake)
ecsuite_add_battery(toy KNOWN known.txt)
