ecsuite_library(ecsuite_common
  clock.c cpu_quota.c files.c interrupt.c json.c lines.c machine.c map.c memory.c memory_file.c
  numbers.c options.c paths.c random.c resident.c results.c status.c terminal.c text.c)
target_link_libraries(ecsuite_common PUBLIC PkgConfig::JANSSON m)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}" flags)
string(REGEX REPLACE "([\"\\\\])" "\\\\\\1" flags "${flags}")
set_property(SOURCE results.c PROPERTY COMPILE_DEFINITIONS
  "ECSUITE_VERSION=\"${PROJECT_VERSION}\""
  "ECSUITE_COMPILER=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}\""
  "ECSUITE_FLAGS=\"${flags}\"")

if(BUILD_TESTING)
  add_executable(cores cores.c)
  ecsuite_warnings(cores)
  target_link_libraries(cores PRIVATE ecsuite_common)

  foreach(part files machine numbers text)
    ecsuite_test(test_common_${part} SOURCES tests/test_${part}.c LIBRARIES ecsuite_common)
  endforeach()
endif()
