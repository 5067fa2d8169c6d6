pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)

ecsuite_library(ecsuite_games
  basics.c compile.c document.c game.c game_file.c named.c population.c program.c turnover.c)
target_link_libraries(ecsuite_games
  PUBLIC ecsuite_abi ecsuite_traces ecsuite_workloads PRIVATE PkgConfig::YAML)

ecsuite_library(ecsuite_playing play.c server.c)
target_link_libraries(ecsuite_playing PUBLIC ecsuite_games ecsuite_launching)

ecsuite_child(game-player player.c)
add_dependencies(ecsuite_playing game-player)

ecsuite_data(../games games)

if(BUILD_TESTING)
  ecsuite_fuzzer(game SOURCES tests/fuzz_game.c LIBRARIES ecsuite_games SEEDS ../games)
endif()
