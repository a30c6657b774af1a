earthrise_layer(features PUBLIC er::command er::model er::sky er::terrain)
target_compile_options(earthrise_features PRIVATE -O3 -fno-trapping-math)
