earthrise_layer(link PUBLIC er::command er::net er::world)
