find_package(GTest REQUIRED)
include(GoogleTest)

add_library(test_support STATIC support/files.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC er::core GTest::gmock)
target_compile_definitions(test_support PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(test_kernels STATIC support/kernels.cpp)
target_include_directories(test_kernels PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_kernels PRIVATE WITH_CSPICE=$<TARGET_EXISTS:cspice>)

add_library(test_rasters STATIC support/rasters.cpp)
target_include_directories(test_rasters PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_rasters PRIVATE GDAL::GDAL)

add_library(test_flt_writer STATIC support/flt_writer.cpp)
target_include_directories(test_flt_writer PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(test_flt_writer PRIVATE -O1)
target_link_libraries(test_flt_writer PUBLIC glm::glm)

set(test_seconds 900)
if(sanitizer_preload)
  set(test_seconds 3600)
endif()

# earthrise_tests(LAYER libs...) builds every .cpp file under the current folder as LAYER_tests.
function(earthrise_tests layer)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${layer}_tests ${sources})
  target_compile_options(${layer}_tests PRIVATE -O1)
  target_link_libraries(${layer}_tests PRIVATE test_support GTest::gmock_main ${ARGN})
  set_target_properties(${layer}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${layer}_tests TEST_PREFIX "${layer}." DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       NO_PRETTY_VALUES PROPERTIES TIMEOUT ${test_seconds})
endfunction()

foreach(layer IN LISTS EARTHRISE_LAYERS)
  file(GLOB present CONFIGURE_DEPENDS ${layer}/CMakeLists.txt)
  if(present)
    add_subdirectory(${layer})
  endif()
endforeach()
add_subdirectory(dome)
add_subdirectory(modelica)
add_subdirectory(python)
