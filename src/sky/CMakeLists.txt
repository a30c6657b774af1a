pkg_check_modules(erfa REQUIRED IMPORTED_TARGET erfa)
earthrise_layer(sky PUBLIC er::geo tl::expected PRIVATE PkgConfig::erfa)

set(EARTHRISE_CSPICE ${PROJECT_SOURCE_DIR}/build/cspice CACHE PATH
    "A folder with CSPICE's shared library in lib/ and its headers in include/; the scripts install it here")
find_library(cspice_library libcspice.so PATHS ${EARTHRISE_CSPICE}/lib NO_DEFAULT_PATH NO_CACHE)
find_path(cspice_headers SpiceUsr.h PATHS ${EARTHRISE_CSPICE}/include PATH_SUFFIXES cspice NO_DEFAULT_PATH NO_CACHE)
if(cspice_library AND cspice_headers)
  file(REAL_PATH ${cspice_library} cspice_file)
  string(REGEX MATCH "libcspice\\.so(\\.[0-9]+)?" cspice_soname ${cspice_file})
  add_library(cspice SHARED IMPORTED GLOBAL)
  set_target_properties(cspice PROPERTIES IMPORTED_LOCATION ${cspice_file} IMPORTED_SONAME ${cspice_soname}
                                          INTERFACE_INCLUDE_DIRECTORIES ${cspice_headers})
  target_link_libraries(earthrise_sky PRIVATE cspice)
  set_source_files_properties(spice/without_cspice.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
  set_source_files_properties(spice/cspice.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
