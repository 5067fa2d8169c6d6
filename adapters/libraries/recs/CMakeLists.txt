add_subdirectory(timed)

ecsuite_adapter(recs
  adapter.c commands.c entities.c ids.c masks.c queries.c transactions.c view.c worlds.c
  changes.c events.c hierarchy.c ownership.c growth_lab.c)
target_include_directories(adapter_recs PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(adapter_recs PRIVATE recs::recs recs_timed Threads::Threads)
