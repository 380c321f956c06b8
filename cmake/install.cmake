# What `cmake --install` and `cpack` deliver. Every file finds the others by a relative path, so the tree
# works wherever it is unpacked.

option(WALKBAKE_INSTALL "Add walkbake's install rules" ${PROJECT_IS_TOP_LEVEL})
if(NOT WALKBAKE_INSTALL)
  return()
endif()

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/walkbake)
set(generated ${PROJECT_BINARY_DIR}/share)
set(headers ${PROJECT_SOURCE_DIR}/lib/include/walkbake)

# Builds just what is installed.
add_custom_target(walkbake_installable ALL)

# Each component has a file of its own, so that a game loads no more than it asks for.
function(walkbake_install_component component target)
  add_dependencies(walkbake_installable ${target})
  install(TARGETS ${target} EXPORT walkbake-${component})
  install(EXPORT walkbake-${component} NAMESPACE walkbake:: DESTINATION ${package_dir})
endfunction()

function(walkbake_install_pkg_config name library description)
  set(pc_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${pc_dir} OUTPUT_VARIABLE includes)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/walkbake.pc.in ${generated}/${name}.pc @ONLY)
  install(FILES ${generated}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# The packages whose targets the pipeline links. A static library leaves linking them to its user.
function(walkbake_pipeline_packages result)
  get_target_property(packages walkbake_pipeline LINK_LIBRARIES)
  list(FILTER packages INCLUDE REGEX "^[A-Za-z][^/]*::")
  list(TRANSFORM packages REPLACE "::.*" "")
  list(REMOVE_ITEM packages walkbake)
  list(REMOVE_DUPLICATES packages)
  set(${result} ${packages} PARENT_SCOPE)
endfunction()

# The licences of the libraries that are inside a statically linked program, as Debian states them.
function(walkbake_install_notices)
  file(STRINGS ${PROJECT_SOURCE_DIR}/tools/setup/packages.txt lines REGEX "^build:")
  string(REGEX MATCHALL "[^ ]+-dev" packages "${lines}")
  foreach(package ${packages})
    file(REAL_PATH /usr/share/doc/${package}/copyright notice)
    install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${package}.txt OPTIONAL)
  endforeach()
endfunction()

walkbake_install_component(runtime walkbake_runtime)
walkbake_install_pkg_config(walkbake walkbake_runtime "${PROJECT_DESCRIPTION} (C++20 runtime)")

if(TARGET walkbake_c)
  walkbake_install_component(c walkbake_c)
  walkbake_install_pkg_config(walkbake-c walkbake_c "${PROJECT_DESCRIPTION} (C API)")
  install(FILES ${PROJECT_SOURCE_DIR}/lib/include/walkbake.h TYPE INCLUDE)
endif()

if(WALKBAKE_BUILD_TOOLS)
  walkbake_install_component(program walkbake)
  if(WALKBAKE_STATIC)
    walkbake_install_notices()
  else()
    # It needs the libraries that it was built against, which a portable package cannot count on.
    walkbake_install_component(pipeline walkbake_pipeline)
    walkbake_pipeline_packages(pipeline_packages)
  endif()
  install(DIRECTORY ${headers} TYPE INCLUDE)
  install(FILES ${PROJECT_SOURCE_DIR}/tools/tiled/walkbake.mjs DESTINATION ${CMAKE_INSTALL_DATADIR}/walkbake/tiled
          COMPONENT tiled)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
  install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC OPTIONAL)
else()
  install(FILES ${headers}/runtime.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/walkbake)
  foreach(module core collide space grid path move store map play)
    install(DIRECTORY ${headers}/${module} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/walkbake)
  endforeach()
endif()

if(WALKBAKE_BUILD_TOOLS AND NOT WIN32 AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  add_custom_command(
    OUTPUT ${generated}/walkbake.1 ${generated}/walkbake.bash ${generated}/_walkbake
    COMMAND walkbake --generate man > ${generated}/walkbake.1
    COMMAND walkbake --generate bash > ${generated}/walkbake.bash
    COMMAND walkbake --generate zsh > ${generated}/_walkbake
    DEPENDS walkbake
    COMMENT "Writing the man page and the completions"
    VERBATIM)
  add_custom_target(walkbake_manual DEPENDS ${generated}/walkbake.1)
  add_dependencies(walkbake_installable walkbake_manual)
  install(FILES ${generated}/walkbake.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${generated}/walkbake.bash RENAME walkbake
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  # Debian's zsh looks in the first folder under /usr, and in the second under /usr/local.
  install(FILES ${generated}/_walkbake DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
  install(FILES ${generated}/_walkbake DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endif()

configure_file(${CMAKE_CURRENT_LIST_DIR}/walkbake-config.cmake.in ${generated}/walkbake-config.cmake @ONLY)
write_basic_package_version_file(${generated}/walkbake-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/walkbake-config.cmake ${generated}/walkbake-config-version.cmake
              ${CMAKE_CURRENT_LIST_DIR}/WalkbakeAddMap.cmake ${CMAKE_CURRENT_LIST_DIR}/WalkbakeDepfile.cmake
        DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  include(${CMAKE_CURRENT_LIST_DIR}/package.cmake)
endif()
