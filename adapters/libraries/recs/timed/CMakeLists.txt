add_library(recs_timed OBJECT
  changes.c commands.c families.c footprint.c frame.c game.c noticed.c pairs.c reads.c scene.c
  timed.c transactions.c)
ecsuite_warnings(recs_timed)
target_link_libraries(recs_timed PRIVATE ecsuite_abi recs::recs)
set_target_properties(recs_timed PROPERTIES C_VISIBILITY_PRESET hidden)
