find_package(GDAL CONFIG REQUIRED GLOBAL)
find_package(meshoptimizer REQUIRED GLOBAL)
earthrise_layer(terrain PUBLIC er::geo PRIVATE GDAL::GDAL meshoptimizer::meshoptimizer)
target_compile_options(earthrise_terrain PRIVATE -O3 -fno-trapping-math)
# Colours need no NaN and no exact division, and without them their many clamps compile without branches.
set_source_files_properties(tiles/land_cover.cpp PROPERTIES COMPILE_OPTIONS
                            "-ffinite-math-only;-fno-signed-zeros;-freciprocal-math")
