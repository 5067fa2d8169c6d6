# The old release that test_old_koota.py checks. It is not installed.
set(folder ${PROJECT_BINARY_DIR}/old-koota)
configure_file(package.json ${folder}/package.json COPYONLY)
configure_file(package-lock.json ${folder}/package-lock.json COPYONLY)
ecsuite_npm_packages(old_koota ${folder})
