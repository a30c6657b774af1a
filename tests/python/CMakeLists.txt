# Debian's Python has NumPy and pytest; another may come first on the PATH.
find_program(EARTHRISE_TEST_PYTHON python3 HINTS /usr/bin)
file(GLOB files CONFIGURE_DEPENDS test_*.py)

# python_test(NAME ARGUMENT...) counts as skipped if all that pytest selects is.
function(python_test name)
  add_test(NAME python.${name} COMMAND ${EARTHRISE_TEST_PYTHON} -B -m pytest -q -rs -p no:cacheprovider ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(python.${name} PROPERTIES TIMEOUT ${test_seconds} SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped[^\n]* in "
                       ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;PYTHONDONTWRITEBYTECODE=1")
  if(sanitizer_preload)
    set_property(TEST python.${name} APPEND PROPERTY ENVIRONMENT LD_PRELOAD=${sanitizer_preload})
  endif()
endfunction()

foreach(file IN LISTS files)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "\\1" name ${file})
  python_test(${name} ${file})
endforeach()
