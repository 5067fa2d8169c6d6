ecsuite_library(ecsuite_traces columns.c csv.c figure.c trace.c trace_file.c)
target_link_libraries(ecsuite_traces PUBLIC ecsuite_common)

ecsuite_library(ecsuite_advice advice.c policy.c trial.c)
target_link_libraries(ecsuite_advice PUBLIC ecsuite_measuring)

ecsuite_command(growth arguments.c launch.c main.c rows.c study.c table.c)
target_link_libraries(ecsuite-growth PRIVATE ecsuite_advice ecsuite_host ecsuite_traces)

add_executable(growth-run run.c)
ecsuite_warnings(growth-run)
target_link_libraries(growth-run PRIVATE ecsuite_measuring)
set_target_properties(growth-run PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${ECSUITE_PROGRAM_DIR})
install(TARGETS growth-run DESTINATION ${ECSUITE_PROGRAM_DIR})
add_dependencies(ecsuite-growth growth-run)

if(BUILD_TESTING)
  ecsuite_test(test_trace SOURCES tests/test_trace.c LIBRARIES ecsuite_traces)
  ecsuite_test(test_advice SOURCES tests/test_advice.c LIBRARIES ecsuite_advice)
  ecsuite_fuzzer(trace SOURCES tests/fuzz_trace.c LIBRARIES ecsuite_traces SEEDS tests/trace_seeds)
endif()
