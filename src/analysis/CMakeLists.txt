find_package(nlohmann_json REQUIRED GLOBAL)
find_package(ZLIB REQUIRED GLOBAL)
earthrise_layer(analysis PUBLIC er::query nlohmann_json::nlohmann_json PRIVATE GDAL::GDAL pugixml::pugixml ZLIB::ZLIB)
# No fused multiplications, so that all machines give the same bits whatever the width of their vectors.
target_compile_options(earthrise_analysis PRIVATE -O3 -fno-math-errno -fno-trapping-math -ffp-contract=off)
target_compile_definitions(earthrise_analysis PRIVATE EARTHRISE_VERSION="${PROJECT_VERSION}")
