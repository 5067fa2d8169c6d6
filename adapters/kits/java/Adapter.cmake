# Starts the Java adapter of `peer`, with any further arguments.
function(ecsuite_java_launcher name peer)
  ecsuite_pipe_launcher(${name} "here=$peers/${peer}
options=java.options
[ -z \"$ECSUITE_TIMING\" ] || options=timing.options
exec java \"@$here/$options\" -cp \"$here/classes:$here/libraries/*\" adapter.Adapter ${ARGN}")
endfunction()

# Builds the Java adapter in the current folder with Maven, and writes its launcher.
function(ecsuite_java_adapter name)
  find_program(MAVEN mvn)
  find_program(JAVAC javac)
  if(NOT MAVEN OR NOT JAVAC)
    ecsuite_peer_missing(${name})
    return()
  endif()
  set(kit ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ecsuite)
  set(folder ${PROJECT_BINARY_DIR}/${ECSUITE_PEER_DIR}/${name})
  ecsuite_peer_files(${name} ${kit}/java.options ${kit}/timing.options)
  file(GLOB sources CONFIGURE_DEPENDS adapter/*.java ${kit}/*)
  add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/built
    COMMAND ${MAVEN} --quiet --batch-mode -Doutput=${CMAKE_CURRENT_BINARY_DIR}/target compile
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_BINARY_DIR}/target/classes ${folder}/classes
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_BINARY_DIR}/target/libraries ${folder}/libraries
    COMMAND ${CMAKE_COMMAND} -E touch ${CMAKE_CURRENT_BINARY_DIR}/built
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} DEPENDS ${sources} pom.xml JOB_POOL maven
    COMMENT "Building ${name} with Maven" VERBATIM)
  add_custom_target(adapter_${name} ALL DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/built)
  ecsuite_java_launcher(${name} ${name})
endfunction()

# Maven's local repository is not safe for two builds at once.
set_property(GLOBAL APPEND PROPERTY JOB_POOLS maven=1)
