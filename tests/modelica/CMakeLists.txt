# One test for each file, which compiles its model once.
file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "modelica.\\1" name ${file})
  add_test(NAME ${name} COMMAND /usr/bin/python3 -B -m pytest -q -rs -p no:cacheprovider ${file})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT ${test_seconds} COST 30
                       ENVIRONMENT "EARTHRISE_BUILD_DIR=${PROJECT_BINARY_DIR};EARTHRISE_PRELOAD=${sanitizer_preload}")
endforeach()
