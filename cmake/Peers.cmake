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

# Adapters over the pipe live in share/ecsuite/peers/<name>, beside the packages that they load.
# Their files are copied there, since Node.js looks for packages beside a link's target.
set(ECSUITE_PEER_DIR share/ecsuite/peers)

function(ecsuite_peer_files name)
  set(folder ${PROJECT_BINARY_DIR}/${ECSUITE_PEER_DIR}/${name})
  foreach(path IN LISTS ARGN)
    get_filename_component(file ${path} NAME)
    configure_file(${path} ${folder}/${file} COPYONLY)
  endforeach()
  install(DIRECTORY ${folder} DESTINATION ${ECSUITE_PEER_DIR} PATTERN __pycache__ EXCLUDE)
endfunction()

# Writes <name>.pipe, a shell script that runs `commands` with $prefix and $peers set.
function(ecsuite_pipe_launcher name commands)
  set(launcher ${PROJECT_BINARY_DIR}/${ECSUITE_ADAPTER_DIR}/${name}.pipe)
  file(GENERATE OUTPUT ${launcher}
    CONTENT "#!/bin/sh\nprefix=\${0%/*}/../../..\npeers=$prefix/${ECSUITE_PEER_DIR}\n${commands}\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
      WORLD_READ WORLD_EXECUTE)
  install(PROGRAMS ${launcher} DESTINATION ${ECSUITE_ADAPTER_DIR})
endfunction()

# Starts the adapter.mjs of `peer`. Extra certificates can take Node.js longer to read than all
# the rest of a case, and no adapter goes online.
function(ecsuite_node_launcher name peer)
  ecsuite_pipe_launcher(${name}
    "unset NODE_EXTRA_CA_CERTS\nexec node \"$peers/${peer}/adapter.mjs\" ${ARGN}")
endfunction()

# A target that fetches the packages of the lock file in `folder`.
function(ecsuite_npm_packages target folder)
  get_filename_component(name ${folder} NAME)
  add_custom_command(OUTPUT ${folder}/node_modules/.package-lock.json
    COMMAND ${NPM} ci --loglevel=error --ignore-scripts --no-audit --no-fund
    WORKING_DIRECTORY ${folder} DEPENDS ${folder}/package-lock.json
    COMMENT "Fetching ${name}" VERBATIM)
  add_custom_target(${target} ALL DEPENDS ${folder}/node_modules/.package-lock.json)
endfunction()

# The adapter.mjs in the current folder, with the packages of its lock file.
function(ecsuite_node_adapter name)
  find_program(NODE node)
  find_program(NPM npm)
  if(NOT NODE OR NOT NPM)
    ecsuite_peer_missing(${name} "Node.js and npm")
    return()
  endif()
  ecsuite_peer_files(javascript ${PROJECT_SOURCE_DIR}/adapters/javascript/ecsuite-pipe.mjs)
  ecsuite_peer_files(${name} adapter.mjs package.json package-lock.json)
  ecsuite_npm_packages(adapter_${name} ${PROJECT_BINARY_DIR}/${ECSUITE_PEER_DIR}/${name})
  ecsuite_node_launcher(${name} ${name})
endfunction()
