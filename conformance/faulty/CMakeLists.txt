# A library with faults that can be switched on, which measures the suite. It is never installed.
ecsuite_plugin(faulty faulty ${PROJECT_BINARY_DIR}/faulty
  adapter.c ancestors.c buffers.c bulk.c caches.c cascade.c commit.c entities.c flush.c hierarchy.c
  history.c keys.c masks.c notices.c observers.c pools.c queries.c reactions.c resources.c rows.c
  siblings.c slots.c tables.c ticks.c trackers.c transactions.c values.c view.c worlds.c)
target_link_libraries(faulty PRIVATE ecsuite_common)

add_executable(faulty_list list.c)
ecsuite_warnings(faulty_list)
target_link_libraries(faulty_list PRIVATE ecsuite_common)
set_target_properties(faulty_list PROPERTIES
  OUTPUT_NAME list RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/faulty)
add_dependencies(faulty faulty_list)
