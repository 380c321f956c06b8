# Embeds the font of the pictures' labels, so that the program needs none installed. The build runs this
# file again as a script, to write the source.

if(CMAKE_SCRIPT_MODE_FILE)
  # As little-endian words, which compile several times as fast as bytes. The last is filled up with zeros.
  file(READ ${FONT} hex HEX)
  string(REGEX REPLACE "(..)(..)(..)(..)(..)(..)(..)(..)" "0x\\8\\7\\6\\5\\4\\3\\2\\1,\n" words
    "${hex}00000000000000")
  string(REGEX REPLACE "\n0*$" "" words "${words}")
  file(WRITE ${OUTPUT} "namespace walkbake::draw {\nextern const unsigned long long font_file[] = {\n${words}};\n}\n")
  return()
endif()

# A font is the same for every system, so a cross build takes this machine's.
find_file(WALKBAKE_FONT DejaVuSans.ttf
  PATHS /usr/share/fonts /usr/local/share/fonts $ENV{HOME}/Library/Fonts /Library/Fonts $ENV{WINDIR}/Fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF
  NO_CMAKE_FIND_ROOT_PATH DOC "The TrueType file that is embedded for the labels of pictures")
if(NOT EXISTS "${WALKBAKE_FONT}")
  message(FATAL_ERROR "walkbake needs DejaVuSans.ttf: install fonts-dejavu-core, or pass -DWALKBAKE_FONT=FILE")
endif()

set(font_source ${CMAKE_CURRENT_BINARY_DIR}/font_file.cpp)
add_custom_command(OUTPUT ${font_source}
  COMMAND ${CMAKE_COMMAND} -DFONT=${WALKBAKE_FONT} -DOUTPUT=${font_source} -P ${CMAKE_CURRENT_LIST_FILE}
  DEPENDS ${WALKBAKE_FONT} ${CMAKE_CURRENT_LIST_FILE}
  COMMENT "Embedding the font" VERBATIM)
target_sources(walkbake_pipeline PRIVATE ${font_source})
set_source_files_properties(${font_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
