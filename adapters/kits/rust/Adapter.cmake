# Builds the Rust adapter in the current folder, as lib/ecsuite/adapters/<name>.so and
# <name>+debug.so. Any further argument is a variant, which the crate has as an example.
function(ecsuite_rust_adapter name)
  ecsuite_find_cargo(${name})
  if(NOT CARGO)
    return()
  endif()
  set(kit ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.rs ${kit}/ecsuite/src/*.rs)
  set(cargo_build ${CARGO} build --quiet --locked --config ${kit}/profiles.toml
    --target-dir ${PROJECT_BINARY_DIR}/cargo)

  function(add_plugin adapter built)
    set(plugin ${PROJECT_BINARY_DIR}/${ECSUITE_ADAPTER_DIR}/${adapter}.so)
    add_custom_command(OUTPUT ${plugin}
      COMMAND ${cargo_build} ${ARGN}
      COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_BINARY_DIR}/cargo/${built} ${plugin}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
      DEPENDS ${sources} Cargo.toml Cargo.lock ${kit}/profiles.toml
      COMMENT "Building ${adapter} with cargo" VERBATIM)
    add_custom_target(adapter_${adapter} ALL DEPENDS ${plugin})
    install(FILES ${plugin} DESTINATION ${ECSUITE_ADAPTER_DIR})
  endfunction()

  add_plugin(${name} release/libecsuite_${name}.so --release)
  add_plugin(${name}+debug debug/libecsuite_${name}.so)
  foreach(variant IN LISTS ARGN)
    add_plugin(${name}+${variant} release/examples/lib${variant}.so --release --example ${variant})
  endforeach()

  foreach(program ${name}-plain ${name}-plain-game)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/examples/${program}.rs)
      add_custom_target(${program}
        COMMAND ${cargo_build} --release --example ${program}
        COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_BINARY_DIR}/cargo/release/examples/${program}
          ${CMAKE_CURRENT_BINARY_DIR}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
    endif()
  endforeach()
endfunction()
