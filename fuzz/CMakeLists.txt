# A project of its own, which scripts/fuzz builds with clang.
cmake_minimum_required(VERSION 3.25)
project(earthrise_fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)

find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
set(shared_sources core/text.cpp media/srgb.cpp model/finish.cpp model/lights.cpp model/maps.cpp model/model.cpp
                   model/posture.cpp)
list(TRANSFORM shared_sources PREPEND ${root}/src/)
add_library(harness STATIC harness.cpp ${shared_sources})
target_include_directories(harness PUBLIC ${root}/src)
target_link_libraries(harness PUBLIC fmt::fmt glm::glm meshoptimizer::meshoptimizer)

foreach(name openflight obj8)
  file(GLOB reader CONFIGURE_DEPENDS ${root}/src/model/${name}/*.cpp)
  add_executable(fuzz_${name} ${name}.cpp ${reader})
  target_link_libraries(fuzz_${name} PRIVATE harness)
endforeach()

function(add_decoder name sources)
  file(GLOB decoder CONFIGURE_DEPENDS ${root}/src/${sources})
  add_executable(fuzz_${name} ${name}.cpp ${decoder})
  target_include_directories(fuzz_${name} PRIVATE ${root}/src)
  target_link_libraries(fuzz_${name} PRIVATE fmt::fmt glm::glm)
endfunction()

foreach(name vsap cigi flightgear dis)
  add_decoder(${name} link/${name}/codec*.cpp)
endforeach()
add_decoder(frames net/frames.cpp)
add_decoder(mat scene/modelica/mat_file.cpp)
target_sources(fuzz_mat PRIVATE ${root}/src/scene/modelica/result.cpp)
