ecsuite_node_adapter(bitecs)

ecsuite_node_launcher(bitecs+versioned bitecs --versioned)

if(BUILD_TESTING)
  # It finds bitECS beside the adapter, and is not installed.
  set(plain ${PROJECT_BINARY_DIR}/bitecs-plain)
  configure_file(plain/plain.mjs ${plain}/plain.mjs COPYONLY)
  file(CREATE_LINK ${PROJECT_BINARY_DIR}/${ECSUITE_PEER_DIR}/bitecs/node_modules ${plain}/node_modules SYMBOLIC)

  add_subdirectory(tests)
endif()
