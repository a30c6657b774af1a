find_package(Protobuf REQUIRED GLOBAL)
earthrise_layer(command PUBLIC er::core protobuf::libprotobuf)

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${generated}/command/schema.pb.cc ${generated}/command/schema.pb.h
  COMMAND protobuf::protoc --cpp_out=${generated} -I${PROJECT_SOURCE_DIR}/src
          ${CMAKE_CURRENT_SOURCE_DIR}/schema.proto
  DEPENDS schema.proto
  VERBATIM)
set_source_files_properties(${generated}/command/schema.pb.cc PROPERTIES COMPILE_OPTIONS -w)
target_sources(earthrise_command PRIVATE ${generated}/command/schema.pb.cc)
target_include_directories(earthrise_command SYSTEM PUBLIC ${generated})
