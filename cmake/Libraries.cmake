# The bundled libraries, and which of them are built. Each is a folder of adapters/libraries with a
# library.conf, whose keys docs/architecture.md describes.

file(GLOB descriptions CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/adapters/libraries/*/library.conf)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${descriptions})

# Sets LIBRARY_<name>_<key>, and lists the names in the order of their places.
set(ECSUITE_LIBRARIES "")
foreach(description IN LISTS descriptions)
  cmake_path(GET description PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  file(STRINGS ${description} lines REGEX "^[^#]")
  foreach(line IN LISTS lines)
    if(NOT line MATCHES "^(place|built|needs|programs|conda|kit|package)=\"([^\"]*)\"$")
      message(FATAL_ERROR "${description}: '${line}' is not of the form key=\"value\", with a known key")
    endif()
    set(LIBRARY_${name}_${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
  endforeach()
  set(place "${LIBRARY_${name}_place}")
  if(NOT place MATCHES "^[0-9]+$" OR ECSUITE_LIBRARIES MATCHES "(^|;)${place}:")
    message(FATAL_ERROR "${description}: its place must be a number that no other library has")
  endif()
  if(NOT LIBRARY_${name}_built MATCHES "^(always|if-possible|on-request)$"
      OR NOT LIBRARY_${name}_needs)
    message(FATAL_ERROR "${description}: it must say what it needs, and when it is built")
  endif()
  list(APPEND ECSUITE_LIBRARIES ${place}:${name})
endforeach()
list(SORT ECSUITE_LIBRARIES COMPARE NATURAL)
list(TRANSFORM ECSUITE_LIBRARIES REPLACE "^[0-9]+:" "")

set(ECSUITE_PEERS none CACHE STRING
  "none; auto: the quick ones, where their tools are there; all; or names between commas")

string(REPLACE "," ";" named_peers "${ECSUITE_PEERS}")
foreach(name IN LISTS named_peers)
  if(NOT name IN_LIST ECSUITE_LIBRARIES AND NOT ECSUITE_PEERS MATCHES "^(none|auto|all)$")
    message(FATAL_ERROR "ECSUITE_PEERS: '${name}' is none of ${ECSUITE_LIBRARIES}")
  endif()
endforeach()

function(ecsuite_is_wanted name answer)
  set(built ${LIBRARY_${name}_built})
  if(built STREQUAL "always" OR ECSUITE_PEERS STREQUAL "all" OR name IN_LIST named_peers
      OR (built STREQUAL "if-possible" AND ECSUITE_PEERS STREQUAL "auto"))
    set(${answer} TRUE PARENT_SCOPE)
  else()
    set(${answer} FALSE PARENT_SCOPE)
  endif()
endfunction()

# ecsuite_peer_missing(name [what it needs]), for a library's folder to call before it returns
# early. Only `auto` goes on without the library.
function(ecsuite_peer_missing name)
  set(needs ${LIBRARY_${name}_needs})
  if(ARGC GREATER 1)
    set(needs ${ARGV1})
  endif()
  if(ECSUITE_PEERS STREQUAL "auto")
    message(STATUS "Left out ${name}: it needs ${needs}")
  else()
    message(FATAL_ERROR "Cannot build ${name}: it needs ${needs}")
  endif()
endfunction()

# Sets CARGO to a cargo that is new enough for the library, or says that the library is missing.
# PATH comes first, as in scripts/setup, and nothing is cached, so a newer one is seen at once.
function(ecsuite_find_cargo name)
  string(REGEX MATCH "cargo>=([0-9.]+)" least "${LIBRARY_${name}_programs}")
  set(least "${CMAKE_MATCH_1}")
  find_program(cargo cargo PATHS $ENV{CARGO_HOME}/bin $ENV{HOME}/.cargo/bin NO_CACHE)
  execute_process(COMMAND ${cargo} --version OUTPUT_VARIABLE answer ERROR_QUIET)
  string(REGEX MATCH "[0-9][0-9.]*" found "${answer}")
  if(NOT found)
    ecsuite_peer_missing(${name} "cargo ${least} or later")
    set(cargo "")
  elseif(found VERSION_LESS least)
    ecsuite_peer_missing(${name} "cargo ${least} or later, and ${cargo} is ${found}")
    set(cargo "")
  endif()
  set(CARGO "${cargo}" PARENT_SCOPE)
endfunction()
