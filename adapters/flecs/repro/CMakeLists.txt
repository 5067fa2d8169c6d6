# Each program shows one fault on flecs alone. Its test passes while the fault is there, so a release
# that mends it fails the test. flecs is built again here, unoptimised, which links in no time.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
flecs_library(flecs_unoptimised)
target_compile_options(flecs_unoptimised PRIVATE -O0)
target_compile_definitions(flecs_unoptimised PUBLIC NDEBUG)

function(flecs_repro name output)
  add_executable(flecs-${name} ${name}.c)
  ecsuite_warnings(flecs-${name})
  target_link_libraries(flecs-${name} PRIVATE flecs_unoptimised)
  add_test(NAME flecs-repro-${name}
    COMMAND sh -c "\"$0\"; echo exit status $?" $<TARGET_FILE:flecs-${name}>)
  set_tests_properties(flecs-repro-${name} PROPERTIES PASS_REGULAR_EXPRESSION ${output})
endfunction()

flecs_repro(alignment "expected 0 misaligned values, got [1-9]")
flecs_repro(cached-not "expected 1 match, got 0")
flecs_repro(deferred-sparse-set "expected P to be held, got false")
