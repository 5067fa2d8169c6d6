add_subdirectory(model)

ecsuite_data(cases cases)
ecsuite_data(${PROJECT_SOURCE_DIR}/docs/spec spec)

ecsuite_library(ecsuite_language
  language/arena.c language/counters.c language/expand.c language/expected.c language/operands.c
  language/parser.c language/profiles.c language/reader.c language/script.c language/statement.c
  language/verbs.c language/words.c language/writer.c)
target_link_libraries(ecsuite_language PUBLIC ecsuite_contract)

ecsuite_library(ecsuite_engine
  engine/bindings.c engine/executor.c engine/explain.c engine/frame.c engine/hint.c
  engine/judge.c engine/judge_marks.c engine/memory_meter.c engine/observe.c engine/oracle.c
  engine/outcome.c engine/resources.c engine/translate.c)
target_link_libraries(ecsuite_engine PUBLIC ecsuite_host ecsuite_language ecsuite_model)

ecsuite_library(ecsuite_cli
  cli/attempt.c cli/clauses.c cli/known.c cli/replay.c cli/settings.c cli/subject.c cli/table.c)
target_link_libraries(ecsuite_cli PUBLIC ecsuite_battery)

ecsuite_library(ecsuite_battery
  battery/battery.c battery/fitness.c threads/thread_group.c threads/recording.c threads/spawners.c
  threads/threaded.c threads/transfers.c threads/workers.c)
target_link_libraries(ecsuite_battery PUBLIC ecsuite_engine Threads::Threads)

ecsuite_command(check
  check/anomalies.c check/json.c check/junit.c check/reproduction.c check/rules.c
  check/main.c check/print.c check/run.c check/shift.c check/verdicts.c check/write_known.c)
target_link_libraries(ecsuite-check PRIVATE ecsuite_cli)

ecsuite_library(ecsuite_differences differences/differences.c differences/habits.c)
target_link_libraries(ecsuite_differences PUBLIC ecsuite_host)

ecsuite_command(list list/main.c list/print_differences.c)
target_link_libraries(ecsuite-list PRIVATE ecsuite_cli ecsuite_differences)

file(GLOB fuzz_parts CONFIGURE_DEPENDS fuzz/parts/*.c)
ecsuite_library(ecsuite_fuzzing
  fuzz/audit.c fuzz/casefile.c fuzz/changes.c fuzz/cost.c fuzz/draft.c fuzz/equivalents.c
  fuzz/fold.c fuzz/form.c fuzz/generator.c fuzz/cited_clauses.c fuzz/investigate.c fuzz/fault_log.c
  fuzz/listing.c fuzz/merge.c fuzz/pick.c fuzz/reduce.c fuzz/rename.c fuzz/root.c fuzz/search.c fuzz/sequence.c
  fuzz/shrink.c fuzz/siblings.c fuzz/sideways.c fuzz/simplify.c fuzz/steering.c fuzz/substitute.c
  fuzz/traits.c fuzz/trial.c
  ${fuzz_parts})
target_link_libraries(ecsuite_fuzzing PUBLIC ecsuite_cli)

ecsuite_command(fuzz fuzz/main.c fuzz/report.c fuzz/write_known.c)
target_link_libraries(ecsuite-fuzz PRIVATE ecsuite_fuzzing)

if(BUILD_TESTING)
  add_subdirectory(faulty)
  add_subdirectory(shapes)
  add_subdirectory(tests)
endif()
