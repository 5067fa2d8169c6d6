# How the suite's targets are built. The build tree has the layout of an installation, so programs
# find their files the same way in both.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
if(BUILD_TESTING)
  pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET GLOBAL cmocka)
endif()

set(ECSUITE_PROGRAM_DIR libexec/ecsuite)
set(ECSUITE_ADAPTER_DIR lib/ecsuite/adapters)
set(ECSUITE_DATA_DIR share/ecsuite)

# A switch with no default is how a new operation, operand or topic finds each place that needs it.
function(ecsuite_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Werror=switch)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
endfunction()

# A static library whose headers are included by their path from the top folder.
function(ecsuite_library target)
  add_library(${target} STATIC ${ARGN})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  ecsuite_warnings(${target})
endfunction()

# The program that `ecsuite <name>` starts. Its target is ecsuite-<name>.
function(ecsuite_command name)
  add_executable(ecsuite-${name} ${ARGN})
  ecsuite_warnings(ecsuite-${name})
  set_target_properties(ecsuite-${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${ECSUITE_PROGRAM_DIR})
  install(TARGETS ecsuite-${name} DESTINATION ${ECSUITE_PROGRAM_DIR})
endfunction()

# A plug-in that is written to <folder>/<name>.so.
function(ecsuite_plugin target name folder)
  add_library(${target} MODULE ${ARGN})
  ecsuite_warnings(${target})
  target_link_libraries(${target} PRIVATE ecsuite_abi)
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${folder}
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
endfunction()

# Gives a test's plug-in its tables, so that it need only define timed_run().
function(ecsuite_timed_only target name)
  target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/adapters/host/tests/timed_only.c)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE LIBRARY_NAME="${name}")
endfunction()

# A bundled adapter. Its target is adapter_<name>.
function(ecsuite_adapter name)
  ecsuite_plugin(adapter_${name} ${name} ${PROJECT_BINARY_DIR}/${ECSUITE_ADAPTER_DIR} ${ARGN})
  install(TARGETS adapter_${name} DESTINATION ${ECSUITE_ADAPTER_DIR})
endfunction()

# For the debug variant of a peer, whatever the build's type. Its sources are linted as the peer's.
function(ecsuite_with_assertions target)
  target_compile_options(${target} PRIVATE -UNDEBUG -Og)
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# A source file or folder that commands read at run time, as share/ecsuite/<name>.
function(ecsuite_data source name)
  get_filename_component(path ${source} REALPATH)
  get_filename_component(folder ${ECSUITE_DATA_DIR}/${name} DIRECTORY)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  file(CREATE_LINK ${path} ${PROJECT_BINARY_DIR}/${ECSUITE_DATA_DIR}/${name} SYMBOLIC)
  if(IS_DIRECTORY ${path})
    install(DIRECTORY ${path}/ DESTINATION ${ECSUITE_DATA_DIR}/${name}
      USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
  else()
    get_filename_component(file ${name} NAME)
    install(FILES ${path} DESTINATION ${folder} RENAME ${file})
  endif()
endfunction()

# Those of the files that exist, one after another, as share/ecsuite/<name>.
function(ecsuite_joined_data name)
  file(GLOB parts CONFIGURE_DEPENDS ${ARGN})
  set(joined ${PROJECT_BINARY_DIR}/${ECSUITE_DATA_DIR}/${name})
  file(REMOVE ${joined})
  if(NOT parts)
    return()
  endif()
  foreach(part IN LISTS parts)
    file(READ ${part} text)
    file(APPEND ${joined} "${text}")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
  get_filename_component(folder ${ECSUITE_DATA_DIR}/${name} DIRECTORY)
  install(FILES ${joined} DESTINATION ${folder})
endfunction()

# A cmocka program: ecsuite_test(name SOURCES ... LIBRARIES ...).
function(ecsuite_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${TEST_SOURCES})
  ecsuite_warnings(${name})
  target_link_libraries(${name} PRIVATE PkgConfig::CMOCKA ${TEST_LIBRARIES})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT ECSUITE_PREFIX=${PROJECT_BINARY_DIR})
endfunction()

option(ECSUITE_LIBFUZZER "Link the readers' fuzz targets with libFuzzer" OFF)
add_custom_target(fuzzers)

# A libFuzzer target: ecsuite_fuzzer(name SOURCES ... LIBRARIES ... SEEDS folder). The libfuzzer
# preset links it as fuzzers/<name>_fuzzer; other builds link it into a test that replays the
# seeds, so an input that once broke a reader belongs among them.
function(ecsuite_fuzzer name)
  cmake_parse_arguments(FUZZER "" "SEEDS" "SOURCES;LIBRARIES" ${ARGN})
  set(target ${name}_fuzzer)
  get_filename_component(seeds ${FUZZER_SEEDS} ABSOLUTE)
  if(ECSUITE_LIBFUZZER)
    set(folder ${PROJECT_BINARY_DIR}/fuzzers)
    add_executable(${target} ${FUZZER_SOURCES})
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
    file(MAKE_DIRECTORY ${folder})
    file(CREATE_LINK ${seeds} ${folder}/${target}.seeds SYMBOLIC)
    add_dependencies(fuzzers ${target})
  else()
    add_executable(${target} ${FUZZER_SOURCES} ${PROJECT_SOURCE_DIR}/common/tests/replay_seeds.c)
    file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${seeds}/*)
    add_test(NAME ${target} COMMAND ${target} ${inputs})
  endif()
  ecsuite_warnings(${target})
  target_link_libraries(${target} PRIVATE ${FUZZER_LIBRARIES})
endfunction()
