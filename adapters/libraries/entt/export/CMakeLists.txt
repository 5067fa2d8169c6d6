cmake_minimum_required(VERSION 3.16)
project(entt_adapter LANGUAGES CXX)

# Added to EnTT's own project with add_subdirectory, it takes the headers that are there.
if(NOT TARGET EnTT::EnTT)
  find_package(EnTT CONFIG REQUIRED)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(entt_adapter MODULE timed/loops.cpp game/steps.cpp timed/footprint.cpp timed/signals.cpp
  ${sources})
target_include_directories(entt_adapter PRIVATE . include)
target_link_libraries(entt_adapter PRIVATE EnTT::EnTT)
target_compile_definitions(entt_adapter PRIVATE
  ADAPTER_NAME="entt" BUILD_MODE="$<LOWER_CASE:$<CONFIG>>")
set_target_properties(entt_adapter PROPERTIES PREFIX "" OUTPUT_NAME entt CXX_VISIBILITY_PRESET hidden)

enable_testing()
include(cmake/Ecsuite.cmake)
ecsuite_add_battery(entt_adapter KNOWN known.txt)
