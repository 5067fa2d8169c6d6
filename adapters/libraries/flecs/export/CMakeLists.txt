cmake_minimum_required(VERSION 3.16)
project(flecs_adapter LANGUAGES C)

# Added to flecs's own project with add_subdirectory, it takes the library that is built there.
if(NOT TARGET flecs::flecs_static)
  find_package(flecs CONFIG REQUIRED)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c game/*.c timed/*.c)
add_library(flecs_adapter MODULE ${sources})
target_include_directories(flecs_adapter PRIVATE . include)
target_link_libraries(flecs_adapter PRIVATE flecs::flecs_static)
target_compile_definitions(flecs_adapter PRIVATE BUILD_MODE="$<LOWER_CASE:$<CONFIG>>")
set_target_properties(flecs_adapter PROPERTIES PREFIX "" OUTPUT_NAME flecs C_VISIBILITY_PRESET hidden)

enable_testing()
include(cmake/Ecsuite.cmake)
ecsuite_add_battery(flecs_adapter KNOWN known.txt)
