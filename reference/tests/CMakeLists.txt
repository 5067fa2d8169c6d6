find_package(PkgConfig REQUIRED)
pkg_check_modules(RECS_CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Each test_<name>.c is a program, recs_test_<name>.
file(GLOB sources CONFIGURE_DEPENDS test_*.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(recs_${name} ${source})
  target_compile_options(recs_${name} PRIVATE -Wall -Wextra -Wshadow)
  target_compile_definitions(recs_${name} PRIVATE _GNU_SOURCE)
  target_link_libraries(recs_${name} PRIVATE recs PkgConfig::RECS_CMOCKA Threads::Threads)
  add_test(NAME recs_${name} COMMAND recs_${name})
endforeach()
