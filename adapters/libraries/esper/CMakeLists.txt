find_program(ESPER_PYTHON python3 HINTS ${PROJECT_BINARY_DIR}/venv/bin)
if(NOT ESPER_PYTHON)
  ecsuite_peer_missing(esper)
  return()
endif()

ecsuite_peer_files(esper esper_adapter.py esper_steps.py requirements.txt
  ecsuite_pipe.py ecsuite_games.py)
set(folder ${PROJECT_BINARY_DIR}/${ECSUITE_PEER_DIR}/esper)
add_custom_command(OUTPUT ${folder}/esper/__init__.py
  COMMAND ${CMAKE_COMMAND} -E env PIP_ROOT_USER_ACTION=ignore
    ${ESPER_PYTHON} -m pip install --quiet --disable-pip-version-check --upgrade
    --target ${folder} -r ${folder}/requirements.txt
  DEPENDS ${folder}/requirements.txt COMMENT "Fetching esper" VERBATIM)
add_custom_target(adapter_esper ALL DEPENDS ${folder}/esper/__init__.py)

# Each failure starts Python anew, so the launcher avoids a version manager's slow shim where it can,
# and -S skips the search for other packages. -B keeps it from writing into an installation.
set(launch [[
python=$prefix/venv/bin/python
[ -x "$python" ] || python=python3
exec "$python" -B -E -S "$peers/esper/esper_adapter.py"]])
ecsuite_pipe_launcher(esper "${launch}")
ecsuite_pipe_launcher(esper+delayed "${launch} --delayed")
