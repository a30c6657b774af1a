find_package(GDAL CONFIG REQUIRED GLOBAL)
earthrise_layer(terrain PUBLIC er::geo PRIVATE GDAL::GDAL)
target_compile_options(earthrise_terrain PRIVATE -O3 -fno-trapping-math)
