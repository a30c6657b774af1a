cmake_minimum_required(VERSION 3.25)
project(earthrise VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "An open image generator for simulations on the Earth and the Moon")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# g++ 12 reports overlaps that are not there in std::string, hence -Wno-restrict.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -Wno-restrict
                    -fno-math-errno -fno-semantic-interposition)
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # One file's names are no shadows of another's.
  add_compile_options(-Wno-shadow -Wshadow=local $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
endif()

include(GNUInstallDirs)
include(cmake/layers.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

foreach(layer IN LISTS EARTHRISE_LAYERS)
  add_subdirectory(src/${layer})
endforeach()
add_subdirectory(client)
include(cmake/sanitizers.cmake)

include(cmake/modelica.cmake)
add_subdirectory(python)
include(cmake/package.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()

option(EARTHRISE_BENCH "Offer the benchmarks' targets, which are built only when named" OFF)
file(GLOB present CONFIGURE_DEPENDS bench/CMakeLists.txt)
if(EARTHRISE_BENCH AND present)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
