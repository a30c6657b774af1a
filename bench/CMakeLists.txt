pkg_check_modules(osg REQUIRED IMPORTED_TARGET openscenegraph-osgViewer openscenegraph-osgSim gl)
find_package(CLI11 REQUIRED)

# A program of its own, so that loading the peer's libraries is no part of a start-up time.
add_executable(first_frame_probe probe/first_frame_probe.cpp)
target_include_directories(first_frame_probe PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(first_frame_probe PRIVATE er::runtime nlohmann_json::nlohmann_json)

file(GLOB sources CONFIGURE_DEPENDS *.cpp osg/*.cpp)
add_executable(earthrise_bench ${sources})
target_include_directories(earthrise_bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(earthrise_bench PRIVATE er::runtime er::analysis embree GDAL::GDAL PkgConfig::osg CLI11::CLI11
                                              nlohmann_json::nlohmann_json earthrise_client PkgConfig::zmq)
target_compile_definitions(earthrise_bench PRIVATE SHARED_DATA="${PROJECT_SOURCE_DIR}/../shared/data"
                                                   EXAMPLE_DOME="${PROJECT_SOURCE_DIR}/examples/dome/dome.xml"
                                                   REFERENCE_SCENES="${CMAKE_CURRENT_SOURCE_DIR}/reference"
                                                   FIRST_FRAME_PROBE="$<TARGET_FILE:first_frame_probe>"
                                                   VIEWER_PROGRAM="$<TARGET_FILE:earthrise>")
add_dependencies(earthrise_bench first_frame_probe earthrise)
