configure_file(ecsuite ${PROJECT_BINARY_DIR}/bin/ecsuite @ONLY)
configure_file(make-venv ${PROJECT_BINARY_DIR}/${ECSUITE_PROGRAM_DIR}/make-venv COPYONLY)
install(PROGRAMS ${PROJECT_BINARY_DIR}/bin/ecsuite DESTINATION bin)
install(PROGRAMS make-venv DESTINATION ${ECSUITE_PROGRAM_DIR})
