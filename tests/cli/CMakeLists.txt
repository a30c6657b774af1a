earthrise_tests(cli er::net er::media er::products er::record earthrise_client earthrise_wire test_flt_writer test_kernels test_rasters GDAL::GDAL nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE PROGRAM="$<TARGET_FILE:earthrise>" BUILD_DIR="${PROJECT_BINARY_DIR}"
                                             LIB_DIR="${CMAKE_INSTALL_LIBDIR}" PRELOAD="${sanitizer_preload}")
add_dependencies(cli_tests earthrise)
