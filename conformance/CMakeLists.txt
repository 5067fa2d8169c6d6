add_subdirectory(model)

ecsuite_data(cases cases)
ecsuite_data(${PROJECT_SOURCE_DIR}/docs/spec spec)

ecsuite_library(ecsuite_language
  language/arena.c language/counters.c language/expand.c language/expected.c language/parser.c
  language/profiles.c language/reader.c language/script.c language/statement.c language/verbs.c
  language/words.c language/writer.c)
target_link_libraries(ecsuite_language PUBLIC ecsuite_host)

ecsuite_library(ecsuite_engine
  engine/bindings.c engine/executor.c engine/judge.c engine/known.c engine/observe.c
  engine/oracle.c engine/outcome.c engine/settings.c engine/subject.c engine/table.c
  engine/translate.c)
target_link_libraries(ecsuite_engine PUBLIC ecsuite_language ecsuite_model)

ecsuite_library(ecsuite_battery
  check/battery.c threads/crew.c threads/recording.c threads/spawners.c threads/threaded.c
  threads/transfers.c threads/workers.c)
target_link_libraries(ecsuite_battery PUBLIC ecsuite_engine Threads::Threads)

ecsuite_command(check
  check/anomalies.c check/attempt.c check/clauses.c check/fitness.c check/json.c check/junit.c
  check/main.c check/print.c check/run.c check/verdicts.c check/write_known.c)
target_link_libraries(ecsuite-check PRIVATE ecsuite_battery)

ecsuite_command(list list/main.c)
target_link_libraries(ecsuite-list PRIVATE ecsuite_battery)

if(BUILD_TESTING)
  add_subdirectory(faulty)
endif()
