# The libraries of the import module.

# Each shared library adds to the start of every run, though few runs read an editor's map.
option(WALKBAKE_STATIC_IMPORTERS "Link pugixml, yaml-cpp and zstd from their archives where those exist" ON)

function(walkbake_link_import_library name header)
  string(MAKE_C_IDENTIFIER "WALKBAKE_${name}" variable)
  string(TOUPPER ${variable} variable)
  set(names ${name})
  if(WALKBAKE_STATIC_IMPORTERS)
    list(PREPEND names ${CMAKE_STATIC_LIBRARY_PREFIX}${name}${CMAKE_STATIC_LIBRARY_SUFFIX})
  endif()
  find_path(${variable}_INCLUDE ${header} REQUIRED)
  find_library(${variable}_LIBRARY NAMES ${names} REQUIRED)
  target_include_directories(walkbake_pipeline SYSTEM PRIVATE ${${variable}_INCLUDE})
  target_link_libraries(walkbake_pipeline PRIVATE ${${variable}_LIBRARY})
endfunction()

walkbake_link_import_library(pugixml pugixml.hpp)
walkbake_link_import_library(yaml-cpp yaml-cpp/yaml.h)
walkbake_link_import_library(zstd zstd.h)
