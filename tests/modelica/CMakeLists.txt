# A model is compiled without the sanitizers, and so cannot load a C library that has them.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
  return()
endif()

# One test for each file, which compiles its model once.
file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "modelica.\\1" name ${file})
  add_test(NAME ${name} COMMAND /usr/bin/python3 -B -m pytest -q -rs -p no:cacheprovider ${file})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT EARTHRISE_BUILD_DIR=${PROJECT_BINARY_DIR}
                       SKIP_RETURN_CODE 77 TIMEOUT 900 COST 30)
endforeach()
