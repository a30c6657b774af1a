find_package(Boost REQUIRED)
earthrise_layer(net PUBLIC er::core PRIVATE Boost::boost)
# So that only the programs which serve a page link it.
set_source_files_properties(web_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O1)

# The native protocol's messages, which the C library has too. Whoever links them chooses a Protocol Buffers library.
find_package(Protobuf REQUIRED GLOBAL)
pkg_check_modules(zmq REQUIRED IMPORTED_TARGET GLOBAL libzmq)
# zmq.h needs none of its dependencies' headers. CMake words their flags differently on its second run, which would rebuild.
set_target_properties(PkgConfig::zmq PROPERTIES INTERFACE_COMPILE_OPTIONS "" INTERFACE_INCLUDE_DIRECTORIES ${zmq_INCLUDEDIR})
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${generated}/net/native.pb.cc ${generated}/net/native.pb.h
  COMMAND protobuf::protoc --cpp_out=${generated} -I${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR}/native.proto
  DEPENDS native.proto
  VERBATIM)
add_library(earthrise_wire STATIC ${generated}/net/native.pb.cc)
target_compile_options(earthrise_wire PRIVATE -w)
target_include_directories(earthrise_wire SYSTEM PUBLIC ${generated})
target_link_libraries(earthrise_wire PUBLIC PkgConfig::zmq)
set_target_properties(earthrise_wire PROPERTIES CXX_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
