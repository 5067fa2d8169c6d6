ecsuite_library(ecsuite_contract
  call.c catalogue.c claims.c needs.c operations.c profiles.c type_kinds.c)
target_link_libraries(ecsuite_contract PUBLIC ecsuite_abi ecsuite_common)

if(BUILD_TESTING)
  ecsuite_test(test_operations SOURCES tests/test_operations.c LIBRARIES ecsuite_contract)
endif()
