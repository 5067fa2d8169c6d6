ecsuite_library(ecsuite_host
  describe.c dispatch.c ledger.c marshal.c tables.c
  bundled.c descendants.c isolate.c supervisor.c library.c library_json.c load.c
  pipe/answer.c pipe/client.c pipe/hello.c pipe/names.c pipe/request_decode.c pipe/request_encode.c
  pipe/wire.c)
target_link_libraries(ecsuite_host PUBLIC ecsuite_contract ${CMAKE_DL_LIBS})

set(rows "")
foreach(name IN LISTS ECSUITE_LIBRARIES)
  string(APPEND rows "{\"${name}\", \"${LIBRARY_${name}_needs}\", ${LIBRARY_${name}_place}},\n")
endforeach()
file(CONFIGURE OUTPUT bundled_libraries.def CONTENT "${rows}")
target_include_directories(ecsuite_host PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

ecsuite_command(serve pipe/serve.c)
target_link_libraries(ecsuite-serve PRIVATE ecsuite_host)

if(BUILD_TESTING)
  ecsuite_plugin(bad_plugin bad ${CMAKE_CURRENT_BINARY_DIR} tests/bad_plugin.c)
  ecsuite_plugin(entryless_plugin entryless ${CMAKE_CURRENT_BINARY_DIR} tests/bad_plugin.c)
  target_compile_definitions(entryless_plugin PRIVATE ecsuite_adapter_entry=another_name)
  ecsuite_test(test_isolate SOURCES tests/test_isolate.c LIBRARIES ecsuite_host)
  ecsuite_fuzzer(pipe SOURCES tests/fuzz_pipe.c LIBRARIES ecsuite_host SEEDS tests/pipe_seeds)
  ecsuite_test(test_abi SOURCES tests/test_abi.c LIBRARIES ecsuite_host)
  ecsuite_test(test_dispatch SOURCES tests/test_dispatch.c LIBRARIES ecsuite_host)
endif()
