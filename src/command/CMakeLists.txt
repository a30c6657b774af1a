find_package(Protobuf REQUIRED GLOBAL)
earthrise_layer(command PUBLIC er::core protobuf::libprotobuf)
earthrise_messages(command schema.proto)
