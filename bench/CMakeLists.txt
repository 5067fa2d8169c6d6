ecsuite_library(ecsuite_measuring allocator.c child.c cpu_steal.c gauges.c pages.c statistics.c)
target_link_libraries(ecsuite_measuring PUBLIC ecsuite_abi ecsuite_common ${CMAKE_DL_LIBS})

ecsuite_library(ecsuite_workloads workload.c)

# A program that a command starts for one measurement.
function(ecsuite_child name)
  add_executable(${name} ${ARGN})
  ecsuite_warnings(${name})
  target_link_libraries(${name} PRIVATE ecsuite_measuring)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${ECSUITE_PROGRAM_DIR})
  install(TARGETS ${name} DESTINATION ${ECSUITE_PROGRAM_DIR})
endfunction()

ecsuite_child(bench-round
  round/expected.c round/inputs.c round/main.c round/job_runner.c round/thread_pool.c)
target_link_libraries(bench-round PRIVATE ecsuite_workloads Threads::Threads)

add_library(count-allocations MODULE round/count_allocations.c)
ecsuite_warnings(count-allocations)
target_link_libraries(count-allocations PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(count-allocations PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${ECSUITE_PROGRAM_DIR})
install(TARGETS count-allocations DESTINATION ${ECSUITE_PROGRAM_DIR})

ecsuite_library(ecsuite_launching launch.c)
target_link_libraries(ecsuite_launching PUBLIC ecsuite_host ecsuite_measuring)
add_dependencies(ecsuite_launching bench-round count-allocations)

add_subdirectory(trace)
add_subdirectory(game)
add_subdirectory(growth)

ecsuite_command(bench
  arguments.c contest.c game_table.c main.c ranking.c rounds.c rows.c table.c)
target_link_libraries(ecsuite-bench PRIVATE ecsuite_playing)

if(BUILD_TESTING)
  ecsuite_test(test_statistics SOURCES tests/test_statistics.c LIBRARIES ecsuite_measuring)
  ecsuite_test(test_inputs SOURCES tests/test_inputs.c round/inputs.c
    LIBRARIES ecsuite_measuring ecsuite_workloads)
  ecsuite_test(test_cpu_steal SOURCES tests/test_cpu_steal.c LIBRARIES ecsuite_measuring)
  ecsuite_test(test_thread_pool SOURCES tests/test_thread_pool.c round/thread_pool.c
    LIBRARIES ecsuite_measuring Threads::Threads)
  ecsuite_plugin(bench_flawed flawed ${CMAKE_CURRENT_BINARY_DIR}/tests tests/flawed.c)
  ecsuite_timed_only(bench_flawed flawed)
  target_link_libraries(bench_flawed PRIVATE ${CMAKE_DL_LIBS})
endif()
