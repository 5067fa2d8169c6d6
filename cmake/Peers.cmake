# Which other libraries' adapters are built. Each is the folder adapters/<name>.

set(ECSUITE_ALL_PEERS flecs entt freecs hecs bevy bitecs koota esper)
set(ECSUITE_PEERS none CACHE STRING
  "none; auto: flecs and EnTT where their tools are there; all; or names between commas")

if(ECSUITE_PEERS STREQUAL "all")
  set(ECSUITE_WANTED_PEERS ${ECSUITE_ALL_PEERS})
elseif(ECSUITE_PEERS STREQUAL "auto")
  set(ECSUITE_WANTED_PEERS flecs entt)
elseif(ECSUITE_PEERS STREQUAL "none")
  set(ECSUITE_WANTED_PEERS "")
else()
  string(REPLACE "," ";" ECSUITE_WANTED_PEERS "${ECSUITE_PEERS}")
endif()

foreach(peer IN LISTS ECSUITE_WANTED_PEERS)
  if(NOT peer IN_LIST ECSUITE_ALL_PEERS)
    message(FATAL_ERROR "ECSUITE_PEERS: '${peer}' is none of ${ECSUITE_ALL_PEERS}")
  endif()
endforeach()

# For a peer's folder to call before it returns early. Only `auto` goes on without the peer.
function(ecsuite_peer_missing name needs)
  if(ECSUITE_PEERS STREQUAL "auto")
    message(STATUS "Left out ${name}: it needs ${needs}")
  else()
    message(FATAL_ERROR "Cannot build ${name}: it needs ${needs}")
  endif()
endfunction()
