earthrise_layer(cluster PUBLIC er::net er::world PRIVATE PkgConfig::zmq)
earthrise_messages(cluster lockstep.proto)
