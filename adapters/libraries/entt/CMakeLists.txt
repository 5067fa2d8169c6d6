include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
  # A cached answer would hide a compiler that is installed later.
  unset(CMAKE_CXX_COMPILER CACHE)
  ecsuite_peer_missing(entt)
  return()
endif()
enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

# scripts/setup puts conda-forge's package under peers/entt.
find_package(EnTT 3.16 CONFIG QUIET HINTS ${PROJECT_BINARY_DIR}/peers/entt)
if(NOT EnTT_FOUND)
  ecsuite_peer_missing(entt "EnTT 3.16 in CMAKE_PREFIX_PATH, or micromamba for scripts/setup to fetch it")
  return()
endif()

# The timed loops and the steps come first, so that the linker keeps their copy of each shared template.
function(entt_adapter name mode)
  ecsuite_adapter(${name} timed/loops.cpp game/steps.cpp timed/footprint.cpp ${ARGN})
  target_include_directories(adapter_${name} PRIVATE .)
  target_link_libraries(adapter_${name} PRIVATE EnTT::EnTT)
  target_link_options(adapter_${name} PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_compile_definitions(adapter_${name} PRIVATE
    ADAPTER_NAME="${name}" BUILD_MODE="${mode}")
endfunction()

set(config $<LOWER_CASE:$<CONFIG>>)
set(sources timed/signals.cpp adapter.cpp bulk.cpp groups.cpp layouts.cpp signals.cpp views.cpp)
entt_adapter(entt ${config} ${sources})

if(NOT ECSUITE_PEERS STREQUAL "auto")
  entt_adapter(entt+debug debug ${sources})
  ecsuite_with_assertions(adapter_entt+debug)
endif()

# Nothing that these two instantiate is timed, and they are the slowest to optimise.
set_source_files_properties(groups.cpp layouts.cpp PROPERTIES COMPILE_OPTIONS -O1)

# Without the signal mixin, adding and removing are quicker, but there are no groups.
entt_adapter(entt+nomixin "${config}, ENTT_NO_MIXIN" timed/adapter.cpp)
target_compile_definitions(adapter_entt+nomixin PRIVATE ENTT_NO_MIXIN)

foreach(program plain plain-game)
  add_executable(entt-${program} EXCLUDE_FROM_ALL plain/${program}.cpp)
  ecsuite_warnings(entt-${program})
  target_link_libraries(entt-${program} PRIVATE EnTT::EnTT)
endforeach()
