# `ecsuite new LANGUAGE` copies share/ecsuite/starters/LANGUAGE, and prints its next-steps.txt.

# Links entry by entry, which leaves room for files that the starter shares with the suite.
function(ecsuite_starter language folder)
  get_filename_component(folder ${folder} ABSOLUTE)
  file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/${ECSUITE_DATA_DIR}/starters/${language})
  file(GLOB entries RELATIVE ${folder} CONFIGURE_DEPENDS ${folder}/*)
  list(FILTER entries EXCLUDE REGEX "^(build|target|__pycache__)$")
  foreach(entry IN LISTS entries)
    ecsuite_data(${folder}/${entry} starters/${language}/${entry})
  endforeach()
endfunction()

ecsuite_starter(c c)
ecsuite_data(../include/ecsuite starters/c/include/ecsuite)

ecsuite_starter(rust rust)

ecsuite_starter(python python)
ecsuite_data(../python/ecsuite_pipe.py starters/python/ecsuite_pipe.py)

ecsuite_starter(javascript javascript)
ecsuite_data(../javascript/ecsuite-pipe.mjs starters/javascript/ecsuite-pipe.mjs)

ecsuite_command(new new.c)
target_link_libraries(ecsuite-new PRIVATE ecsuite_common)

if(BUILD_TESTING)
  # So that the compilers' warnings and clang-tidy cover the C starter.
  ecsuite_plugin(starter_c toy ${CMAKE_CURRENT_BINARY_DIR} c/adapter.c c/timed.c c/toy.c)
endif()
