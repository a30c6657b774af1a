earthrise_layer(bounce PUBLIC er::query PRIVATE embree)
