# The program, from outside: one test for each file.
file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "dome.\\1" name ${file})
  add_test(NAME ${name} COMMAND /usr/bin/python3 -B -m pytest -q -rs -p no:cacheprovider ${file})
  set_tests_properties(${name} PROPERTIES TIMEOUT ${test_seconds} COST 30
                       ENVIRONMENT "EARTHRISE_PROGRAM=$<TARGET_FILE:earthrise>;EARTHRISE_PRELOAD=${sanitizer_preload}"
                       SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped[^\n]* in ")
endforeach()
