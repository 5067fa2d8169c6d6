add_library(ecsuite_abi INTERFACE)
target_include_directories(ecsuite_abi INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)
install(DIRECTORY include/ DESTINATION include)

add_subdirectory(host)
add_subdirectory(starters)
add_subdirectory(recs)
add_subdirectory(arrays)

foreach(peer IN LISTS ECSUITE_WANTED_PEERS)
  add_subdirectory(${peer})
endforeach()
