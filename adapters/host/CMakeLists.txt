ecsuite_library(ecsuite_host
  call.c catalogue.c claims.c describe.c dispatch.c marshal.c needs.c tables.c
  bundled.c descendants.c isolate.c keeper.c library.c load.c
  pipe/client.c)
target_link_libraries(ecsuite_host PUBLIC ecsuite_abi ecsuite_common ${CMAKE_DL_LIBS})

if(BUILD_TESTING)
  ecsuite_test(test_dispatch SOURCES tests/test_dispatch.c LIBRARIES ecsuite_host)
endif()
