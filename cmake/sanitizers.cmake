# What a build with a sanitizer does differently. Sets `sanitizer_preload` to what a program built without
# it, such as Python, must preload in order to load our library.

if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize=address")
  set(sanitizer_preload libasan.so.8:libstdc++.so.6)
  # These checks keep every small vector in memory. Bounds, lifetimes on the heap and arithmetic stay checked.
  set(lighter_checks -fno-sanitize=null,alignment,object-size,pointer-overflow -fno-sanitize-address-use-after-scope)
elseif(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize=thread")
  set(sanitizer_preload libtsan.so.2:libstdc++.so.6)
  set(lighter_checks -fno-sanitize=thread)
else()
  return()
endif()

# Painting tiles would take most of the tests' time. It is arithmetic on buffers of one thread's own.
set(painters land_cover made_up_detail noise texel_samples tile_textures)
list(TRANSFORM painters REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/terrain/tiles/\\0.cpp")
set_property(SOURCE ${painters} TARGET_DIRECTORY earthrise_terrain APPEND PROPERTY COMPILE_OPTIONS ${lighter_checks})
