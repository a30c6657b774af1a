earthrise_layer(world PUBLIC er::command er::model er::sky er::terrain)
