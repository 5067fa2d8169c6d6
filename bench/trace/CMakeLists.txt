# libcsv has no pkg-config file.
find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
find_library(LIBCSV_LIBRARY csv REQUIRED)

ecsuite_library(ecsuite_traces
  columns.c figure.c headings.c spreadsheet.c table_body.c timeline.c trace.c trace_file.c)
target_include_directories(ecsuite_traces SYSTEM PRIVATE ${LIBCSV_INCLUDE_DIR})
target_link_libraries(ecsuite_traces PUBLIC ecsuite_common PRIVATE ${LIBCSV_LIBRARY})

if(BUILD_TESTING)
  ecsuite_test(test_trace SOURCES tests/test_trace.c LIBRARIES ecsuite_traces)
  ecsuite_fuzzer(trace SOURCES tests/fuzz_trace.c LIBRARIES ecsuite_traces SEEDS tests/trace_seeds)
endif()
