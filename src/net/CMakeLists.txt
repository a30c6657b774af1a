earthrise_layer(net PUBLIC er::core)
