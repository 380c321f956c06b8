# `cpack` makes a zip for Windows, and elsewhere a tarball, and a .deb where Debian's tools can work out what it depends on.

if(WALKBAKE_BUILD_TOOLS)
  # The font is inside the program however that is linked, and its licence must go with every copy.
  set(WALKBAKE_FONT_LICENCE /usr/share/doc/fonts-dejavu-core/copyright CACHE FILEPATH "The licence of WALKBAKE_FONT")
  install(FILES ${WALKBAKE_FONT_LICENCE} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME font.txt OPTIONAL)
endif()

set(CPACK_GENERATOR TGZ)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(EXISTS /etc/debian_version AND NOT WALKBAKE_STATIC)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_CONTACT "The walkbake maintainers" CACHE STRING "Who maintains the package")
set(CPACK_PACKAGE_VENDOR walkbake)
string(TOLOWER "walkbake-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
if(WALKBAKE_STATIC AND NOT WIN32)
  string(APPEND CPACK_PACKAGE_FILE_NAME -static)
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"Turns painted level art, Tiled and LDtk maps into collision masks, grids and
optimal paths, replays movement to the pixel, and fails a build when the art
breaks the level. Holds the program, the libraries and their headers.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# Only a program that links walkbake::pipeline needs these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libfmt-dev, libpugixml-dev, libstb-dev, libyaml-cpp-dev, libzstd-dev, zlib1g-dev")

include(CPack)
