ecsuite_data(ecsuite_reports reports/ecsuite_reports)
ecsuite_data(requirements.txt reports/requirements.txt)

if(BUILD_TESTING)
  foreach(percent 0 3 25)
    ecsuite_plugin(slowed_${percent} slowed-${percent} ${CMAKE_CURRENT_BINARY_DIR}/tests
      tests/slowed.c)
    ecsuite_timed_only(slowed_${percent} slowed)
    target_compile_definitions(slowed_${percent} PRIVATE EXTRA_PERCENT=${percent})
  endforeach()
endif()
