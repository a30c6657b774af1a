find_package(cereal REQUIRED)
earthrise_layer(world PUBLIC er::command er::features er::model er::optics er::sky er::terrain PRIVATE cereal::cereal)
