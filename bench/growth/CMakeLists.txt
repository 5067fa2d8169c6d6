ecsuite_library(ecsuite_advice advice.c policy.c recs_code.c reserve_code.c trial.c)
target_link_libraries(ecsuite_advice PUBLIC ecsuite_measuring)

ecsuite_command(growth arguments.c launch.c main.c outside.c rows.c study.c table.c trace_game.c)
target_link_libraries(ecsuite-growth PRIVATE ecsuite_advice ecsuite_playing)

ecsuite_child(growth-run run.c)
add_dependencies(ecsuite-growth growth-run)

if(BUILD_TESTING)
  ecsuite_test(test_advice SOURCES tests/test_advice.c LIBRARIES ecsuite_advice)
endif()
