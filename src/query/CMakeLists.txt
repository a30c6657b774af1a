find_package(embree 3 REQUIRED GLOBAL)
earthrise_layer(query PUBLIC er::world PRIVATE embree)
