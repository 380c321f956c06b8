# What the program and the C API need in order to run on a machine with none of our libraries.

if(WALKBAKE_STATIC AND TARGET walkbake AND NOT MSVC AND NOT APPLE)
  target_link_options(walkbake PRIVATE -static)
endif()

# A process may have loaded an older libstdc++ already, as conda's Python does. Its unused parts need a newer glibc.
if(WALKBAKE_STATIC AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(walkbake_c PRIVATE -static-libstdc++ LINKER:--gc-sections)
endif()

if(NOT WIN32)
  return()
endif()

# Windows looks for a DLL beside the program that loads it.
set_target_properties(walkbake_c PROPERTIES PREFIX "" RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  PDB_NAME walkbake_c)
if(MINGW)
  target_link_options(walkbake_c PRIVATE -static)
endif()

if(TARGET walkbake)
  target_link_libraries(walkbake_pipeline PRIVATE shell32 shlwapi)
  if(WALKBAKE_STATIC_IMPORTERS)
    target_compile_definitions(walkbake_pipeline PRIVATE YAML_CPP_STATIC_DEFINE)
  endif()
  # As deep a stack as Linux gives, since the limits on nesting were chosen there.
  if(MSVC)
    target_sources(walkbake PRIVATE ${PROJECT_SOURCE_DIR}/tools/walkbake/walkbake.manifest)
    target_link_options(walkbake PRIVATE /STACK:8388608)
  else()
    enable_language(RC)
    target_sources(walkbake PRIVATE ${PROJECT_SOURCE_DIR}/tools/walkbake/walkbake.rc)
    target_link_options(walkbake PRIVATE LINKER:--stack,8388608)
  endif()
endif()
