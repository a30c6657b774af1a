earthrise_layer(trace PUBLIC er::world PRIVATE er::query embree)
