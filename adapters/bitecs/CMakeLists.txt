ecsuite_node_adapter(bitecs)
ecsuite_data(known.txt known/bitecs.txt)

ecsuite_node_launcher(bitecs+versioned bitecs --versioned)
ecsuite_data(known-versioned.txt known/bitecs+versioned.txt)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
