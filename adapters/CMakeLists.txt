add_library(ecsuite_abi INTERFACE)
target_include_directories(ecsuite_abi INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)
install(DIRECTORY include/ DESTINATION include)
