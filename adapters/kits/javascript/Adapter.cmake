# How a bundled JavaScript adapter is built and started.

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
    ecsuite_peer_missing(${name})
    return()
  endif()
  ecsuite_peer_files(${name} adapter.mjs ecsuite-pipe.mjs package.json package-lock.json)
  ecsuite_npm_packages(adapter_${name} ${PROJECT_BINARY_DIR}/${ECSUITE_PEER_DIR}/${name})
  ecsuite_node_launcher(${name} ${name})
endfunction()
