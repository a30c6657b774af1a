earthrise_layer(optics PUBLIC er::geo)
