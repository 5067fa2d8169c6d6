ecsuite_find_cargo(flecs)
if(NOT CARGO)
  return()
endif()

# Asking for metadata makes cargo fetch the crate and say where it is.
execute_process(
  COMMAND ${CARGO} metadata --locked --format-version 1
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  OUTPUT_VARIABLE metadata ERROR_VARIABLE complaint)
if(NOT metadata MATCHES "\"manifest_path\":\"([^\"]*/flecs_ecs_sys[^\"/]*)/Cargo.toml\"")
  ecsuite_peer_missing(flecs "the flecs_ecs_sys crate, which cargo did not fetch: ${complaint}")
  return()
endif()
set(flecs_source ${CMAKE_MATCH_1}/src)

# flecs with one addon, the default OS layer, which threads need.
function(flecs_library target)
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${flecs_source}/flecs.c)
  target_include_directories(${target} SYSTEM PUBLIC ${flecs_source})
  target_compile_definitions(${target} PUBLIC FLECS_CUSTOM_BUILD FLECS_OS_API_IMPL _GNU_SOURCE)
  target_compile_options(${target} PRIVATE -w)
  target_link_libraries(${target} PUBLIC Threads::Threads m)
  set_target_properties(${target} PROPERTIES
    C_VISIBILITY_PRESET hidden EXPORT_COMPILE_COMMANDS OFF)
endfunction()

function(flecs_adapter name library mode)
  ecsuite_adapter(${name}
    adapter.c bulk.c caches.c changes.c commands.c entities.c events.c growth.c hierarchy.c ids.c
    ownership.c pairs.c queries.c storage.c toggles.c world.c
    game/changes.c game/links.c game/play.c game/reads.c game/steps.c game/types.c
    timed/access.c timed/changes.c timed/families.c timed/footprint.c timed/frame.c
    timed/iteration.c timed/noticed.c timed/relations.c timed/scene.c timed/spawning.c timed/timed.c)
  target_include_directories(adapter_${name} PRIVATE .)
  target_link_libraries(adapter_${name} PRIVATE ${library})
  target_compile_definitions(adapter_${name} PRIVATE FLECS_IS_PATCHED
    BUILD_MODE="${mode}, from the flecs_ecs_sys crate")
endfunction()

if(NOT ECSUITE_PEERS STREQUAL "auto")
  flecs_library(flecs_debug)
  flecs_adapter(flecs+debug flecs_debug debug)
  ecsuite_with_assertions(flecs_debug)
  ecsuite_with_assertions(adapter_flecs+debug)
endif()

include(CheckIPOSupported)
check_ipo_supported(RESULT has_lto LANGUAGES C)

# With link-time optimisation, flecs's calls can be inlined into the loops that are timed.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ${has_lto})

flecs_library(flecs)
flecs_adapter(flecs flecs
  "$<LOWER_CASE:$<CONFIG>>$<$<AND:$<CONFIG:Release>,$<BOOL:${has_lto}>>:, LTO>")

foreach(program plain plain-game)
  add_executable(flecs-${program} EXCLUDE_FROM_ALL plain/${program}.c)
  ecsuite_warnings(flecs-${program})
  target_link_libraries(flecs-${program} PRIVATE flecs)
endforeach()

if(BUILD_TESTING)
  add_subdirectory(repro)
endif()
