# The C library. It shares only the protocol's messages and the geometry of paths with the rest.
find_package(glm REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(earthrise_client SHARED ${sources} ${PROJECT_SOURCE_DIR}/src/geo/spline.cpp)
target_include_directories(earthrise_client PRIVATE ${PROJECT_SOURCE_DIR}/src)
add_library(Earthrise::client ALIAS earthrise_client)
target_include_directories(earthrise_client PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(earthrise_client PRIVATE earthrise_wire protobuf::libprotobuf-lite glm::glm Threads::Threads)
target_compile_definitions(earthrise_client PRIVATE EARTHRISE_VERSION="${PROJECT_VERSION}")
target_link_options(earthrise_client PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                    LINKER:--no-undefined)
set_target_properties(earthrise_client PROPERTIES OUTPUT_NAME earthrise EXPORT_NAME client SOVERSION 1
                      CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Earthrise)
write_basic_package_version_file(EarthriseConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
file(RELATIVE_PATH prefix_from_pkgconfig /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(earthrise.pc.in earthrise.pc @ONLY)

install(TARGETS earthrise_client EXPORT Earthrise LIBRARY COMPONENT client NAMELINK_COMPONENT client)
install(FILES earthrise.h TYPE INCLUDE COMPONENT client)
install(EXPORT Earthrise NAMESPACE Earthrise:: FILE EarthriseConfig.cmake DESTINATION ${package_folder} COMPONENT client)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/EarthriseConfigVersion.cmake DESTINATION ${package_folder} COMPONENT client)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/earthrise.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT client)
install(FILES ${PROJECT_SOURCE_DIR}/src/net/native.proto DESTINATION ${CMAKE_INSTALL_DATADIR}/earthrise COMPONENT client)
