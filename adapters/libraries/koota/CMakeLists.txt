ecsuite_node_adapter(koota)

if(BUILD_TESTING AND TARGET adapter_koota)
  add_subdirectory(tests)
endif()
