ecsuite_plugin(toy toy ${PROJECT_BINARY_DIR}/tests toy.c)
ecsuite_test(test_language SOURCES test_language.c LIBRARIES ecsuite_language)
ecsuite_fuzzer(cases SOURCES fuzz_cases.c LIBRARIES ecsuite_engine SEEDS case_seeds)
ecsuite_fuzzer(known SOURCES fuzz_known.c LIBRARIES ecsuite_fuzzing SEEDS known_seeds)

ecsuite_test(test_shortage SOURCES test_shortage.c shortage.c LIBRARIES ecsuite_battery)
target_include_directories(test_shortage PRIVATE ${recs_SOURCE_DIR}/include)
add_dependencies(test_shortage adapter_recs)
