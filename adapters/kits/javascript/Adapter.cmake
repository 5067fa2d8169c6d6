# How a bundled JavaScript adapter is built and started.

# Starts the adapter.mjs of `peer`. Extra certificates can take Node.js longer to read than all
# the rest of a case, and no adapter goes online. A timed world may need more than the default heap.
function(ecsuite_node_launcher name peer)
  ecsuite_pipe_launcher(${name} "unset NODE_EXTRA_CA_CERTS
exec node \${ECSUITE_TIMING:+--max-old-space-size=16384} \"$peers/${peer}/adapter.mjs\" ${ARGN}")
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

# The modules in the current folder, with the packages of its lock file.
function(ecsuite_node_adapter name)
  find_program(NODE node)
  find_program(NPM npm)
  if(NOT NODE OR NOT NPM)
    ecsuite_peer_missing(${name})
    return()
  endif()
  file(GLOB modules CONFIGURE_DEPENDS *.mjs)
  ecsuite_peer_files(${name} ${modules} package.json package-lock.json)
  ecsuite_npm_packages(adapter_${name} ${PROJECT_BINARY_DIR}/${ECSUITE_PEER_DIR}/${name})
  ecsuite_node_launcher(${name} ${name})
endfunction()
