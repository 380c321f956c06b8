# cmake -DPAGES=a.md;b.md -DHEADERS=walkbake/a.hpp;... -DOUTPUT=manual_examples.cpp -P extract_examples.cmake
#
# Writes a program that includes those headers, and has a function for each C++ block of those pages. The functions are
# linked but never called. Each is a member of a struct that is derived from its page's struct in manual_context.hpp.

cmake_minimum_required(VERSION 3.22)

list(TRANSFORM HEADERS REPLACE ".+" "#include <\\0>\n")
list(JOIN HEADERS "" includes)
set(functions "")
foreach(page ${PAGES})
  cmake_path(GET page STEM context)
  string(MAKE_C_IDENTIFIER "${context}_md" context)
  file(READ ${page} rest)
  set(line 1)
  while(TRUE)
    string(FIND "${rest}" "```cpp\n" fence)
    if(fence EQUAL -1)
      break()
    endif()
    math(EXPR start "${fence} + 7")
    string(SUBSTRING "${rest}" 0 ${start} before)
    string(REGEX REPLACE "[^\n]" "" breaks "${before}")
    string(LENGTH "${breaks}" count)
    math(EXPR line "${line} + ${count}")
    string(SUBSTRING "${rest}" ${start} -1 rest)
    string(FIND "${rest}" "```" length)
    string(SUBSTRING "${rest}" 0 ${length} code)

    string(REGEX MATCHALL "#include <[^>]+>" named "${code}")
    foreach(include ${named})
      string(APPEND includes "${include}\n")
    endforeach()
    string(REGEX REPLACE "#include <[^>]+>" "" code "${code}")
    set(name ${context}_${line})
    string(APPEND functions "struct ${name} : ${context} {\n    void run();\n};\n"
                            "void ${name}::run() {\n#line ${line} \"${page}\"\n${code}}\n\n")
  endwhile()
endforeach()
if(NOT functions)
  message(FATAL_ERROR "No page has a C++ block.")
endif()

file(WRITE ${OUTPUT} "${includes}#include \"manual_context.hpp\"\n\n"
                     "namespace manual {\nusing namespace walkbake;\n\n${functions}}\n\nint main() {}\n")
