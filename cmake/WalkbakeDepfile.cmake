# cmake -DSTEM=<path> -DTARGET=<file> -P WalkbakeDepfile.cmake
#
# Rewrites <path>.d in a form that survives CMake, which drops the escapes of # and $ as it passes a depfile
# on. An input with such a character, or with one that Make or Ninja would misread, is named through a link in
# <path>.links. TARGET becomes the only target,
# because Ninja insists on the command's first output.

cmake_minimum_required(VERSION 3.22)

file(READ "${STEM}.d" rest)
string(REPLACE " " "\\ " rules "${TARGET}:")
while(rest MATCHES "\n  ([^\n]*)(.*)")
  set(rest "${CMAKE_MATCH_2}")
  string(REGEX REPLACE " \\\\$" "" input "${CMAKE_MATCH_1}")
  if(input MATCHES "[][#$:&*'\"^]")
    string(REGEX REPLACE "\\\\([][ #:])" "\\1" input "${input}")
    string(REPLACE "$$" "$" input "${input}")
    cmake_path(ABSOLUTE_PATH input)
    string(MD5 link "${input}")
    file(MAKE_DIRECTORY "${STEM}.links")
    file(CREATE_LINK "${input}" "${STEM}.links/${link}" SYMBOLIC)
    string(REPLACE " " "\\ " input "${STEM}.links/${link}")
  endif()
  string(APPEND rules " \\\n  ${input}")
endwhile()
file(WRITE "${STEM}.d" "${rules}\n")
