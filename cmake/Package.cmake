# The licence and the manual, and the archive that `cpack` makes of an installation.

set(ECSUITE_DOC_DIR share/doc/ecsuite)
install(FILES LICENSE DESTINATION ${ECSUITE_DOC_DIR})
install(FILES README.md DESTINATION ${ECSUITE_DOC_DIR} OPTIONAL)
install(DIRECTORY docs DESTINATION ${ECSUITE_DOC_DIR})

string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_SYSTEM_NAME)
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_VERBATIM_VARIABLES ON)
# A source archive would take in the build trees; `git archive` makes one.
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
