ecsuite_library(ecsuite_model
  archetypes.c choices.c commands.c commit.c components.c enabled.c entities.c flush.c growth.c
  iteration.c journal.c merged.c model.c names.c objects.c queries.c questions.c record.c relations.c
  state.c rules.c views.c changes.c events.c hierarchy.c notices.c ownership.c reactions.c)
target_link_libraries(ecsuite_model PUBLIC ecsuite_contract)

if(BUILD_TESTING)
  ecsuite_test(test_model SOURCES tests/test_declarations.c LIBRARIES ecsuite_model)
endif()
