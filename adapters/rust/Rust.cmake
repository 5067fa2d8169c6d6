# Builds the Rust adapter in the current folder, as lib/ecsuite/adapters/<name>.so.
function(ecsuite_rust_adapter name)
  find_program(CARGO cargo HINTS $ENV{HOME}/.cargo/bin)
  if(NOT CARGO)
    ecsuite_peer_missing(${name} "cargo")
    return()
  endif()
  set(workspace ${PROJECT_SOURCE_DIR}/adapters/rust)
  set(plugin ${PROJECT_BINARY_DIR}/${ECSUITE_ADAPTER_DIR}/${name}.so)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.rs ${workspace}/ecsuite/src/*.rs)
  # One package a run, so that no library gets the features that another's dependencies turn on.
  set(cargo_build ${CARGO} build --quiet --release --locked --package ecsuite-${name}
    --target-dir ${PROJECT_BINARY_DIR}/cargo)
  set(built ${PROJECT_BINARY_DIR}/cargo/release)
  add_custom_command(OUTPUT ${plugin}
    COMMAND ${cargo_build}
    COMMAND ${CMAKE_COMMAND} -E copy ${built}/libecsuite_${name}.so ${plugin}
    WORKING_DIRECTORY ${workspace}
    DEPENDS ${sources} ${CMAKE_CURRENT_SOURCE_DIR}/Cargo.toml ${workspace}/Cargo.toml ${workspace}/Cargo.lock
    COMMENT "Building ${name} with cargo" VERBATIM)
  add_custom_target(adapter_${name} ALL DEPENDS ${plugin})
  add_custom_target(${name}-plain
    COMMAND ${cargo_build} --example ${name}-plain
    COMMAND ${CMAKE_COMMAND} -E copy ${built}/examples/${name}-plain ${CMAKE_CURRENT_BINARY_DIR}
    WORKING_DIRECTORY ${workspace} VERBATIM)
  install(FILES ${plugin} DESTINATION ${ECSUITE_ADAPTER_DIR})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/known.txt)
    ecsuite_data(known.txt known/${name}.txt)
  endif()
endfunction()
