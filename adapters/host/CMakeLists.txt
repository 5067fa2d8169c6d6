ecsuite_library(ecsuite_host
  bundled.c descendants.c isolate.c keeper.c library.c load.c
  pipe/client.c)
target_link_libraries(ecsuite_host PUBLIC ecsuite_abi ecsuite_common ${CMAKE_DL_LIBS})
