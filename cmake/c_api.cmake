# libwalkbake: the runtime behind the C API of walkbake.h, as a shared library.

walkbake_sources(c_api_sources src/runtime/capi)
add_library(walkbake_c SHARED ${c_api_sources})
add_library(walkbake::c ALIAS walkbake_c)
# The C API only ever grows, so its SOVERSION does not follow the project's version.
set_target_properties(walkbake_c PROPERTIES
  EXPORT_NAME c OUTPUT_NAME walkbake SOVERSION 1 VERSION 1.0.0
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON DEFINE_SYMBOL WALKBAKE_EXPORTS)
target_include_directories(walkbake_c PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(walkbake_c PRIVATE walkbake::runtime)
target_compile_definitions(walkbake_c PRIVATE WALKBAKE_VERSION="${PROJECT_VERSION}")
walkbake_options(walkbake_c)
# Its users need no C++.
set_property(TARGET walkbake_c PROPERTY INTERFACE_COMPILE_FEATURES "")

# Hidden visibility alone would still export the standard library's templates.
if(APPLE)
  target_link_options(walkbake_c PRIVATE "LINKER:-exported_symbol,_walkbake_*")
elseif(UNIX)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/src/runtime/capi/exports.map)
  target_link_options(walkbake_c PRIVATE "LINKER:--version-script=${exports}")
  set_property(TARGET walkbake_c APPEND PROPERTY LINK_DEPENDS ${exports})
endif()
