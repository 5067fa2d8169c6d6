# What a kit offers to the bundled adapters in its language.
file(GLOB helpers CONFIGURE_DEPENDS */Adapter.cmake)
foreach(helper IN LISTS helpers)
  include(${helper})
endforeach()
include(Export.cmake)

# `ecsuite new LANGUAGE` copies share/ecsuite/starters/LANGUAGE, and prints its next-steps.txt.
# Linking entry by entry leaves room for the files that a starter shares with the suite.
file(GLOB starters RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */starter)
foreach(starter IN LISTS starters)
  cmake_path(GET starter PARENT_PATH language)
  file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/${ECSUITE_DATA_DIR}/starters/${language})
  file(GLOB entries RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${starter} CONFIGURE_DEPENDS ${starter}/*)
  list(FILTER entries EXCLUDE REGEX "^(build|target|bin|obj|__pycache__)$")
  foreach(entry IN LISTS entries)
    ecsuite_data(${starter}/${entry} starters/${language}/${entry})
  endforeach()
endforeach()

ecsuite_data(../include/ecsuite starters/c/include/ecsuite)
ecsuite_data(../include/ecsuite starters/cpp/include/ecsuite)
ecsuite_data(cpp/ecsuite.hpp starters/cpp/include/ecsuite.hpp)
ecsuite_data(cpp/ecsuite_game.hpp starters/cpp/include/ecsuite_game.hpp)
foreach(file python/ecsuite_pipe.py python/ecsuite_games.py
    javascript/ecsuite-pipe.mjs javascript/ecsuite-games.mjs)
  ecsuite_data(${file} starters/${file})
endforeach()

ecsuite_command(new new.c)
target_link_libraries(ecsuite-new PRIVATE ecsuite_common)

if(BUILD_TESTING)
  # So that the compilers' warnings and clang-tidy cover the C and C++ starters.
  ecsuite_plugin(starter_c toy ${CMAKE_CURRENT_BINARY_DIR}
    c/starter/adapter.c c/starter/game.c c/starter/timed.c c/starter/toy.c)
  enable_language(CXX)
  ecsuite_plugin(starter_cpp toy-cpp ${CMAKE_CURRENT_BINARY_DIR}
    cpp/starter/adapter.cpp cpp/starter/game.cpp)
  target_include_directories(starter_cpp PRIVATE cpp)
  set_target_properties(starter_cpp PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
endif()
