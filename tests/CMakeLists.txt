# One program for each folder of *_test.cpp files. CTest runs its plain cases as <folder>, those tagged
# [data] as <folder>.data, and those tagged [long] as <folder>.long, or as <folder>.data.long with
# both tags. Those of interop/ have that label.

find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)

# Tests take longer to compile than to run, so they are optimised lightly.
add_compile_options($<$<CONFIG:Release>:-O1>)

walkbake_sources(support_sources support)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/lib/src)
target_link_libraries(test_support PUBLIC walkbake::pipeline Catch2::Catch2 fmt::fmt)
set_source_files_properties(support/files.cpp support/program.cpp PROPERTIES COMPILE_DEFINITIONS
  "WALKBAKE_SOURCE=\"${PROJECT_SOURCE_DIR}\";WALKBAKE_PROGRAM=\"${PROJECT_BINARY_DIR}/walkbake\"")
set_source_files_properties(support/main.cpp PROPERTIES COMPILE_OPTIONS -O0)
walkbake_base_options(test_support)

function(walkbake_register name label)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77
    ENVIRONMENT "WALKBAKE_SOURCE=${PROJECT_SOURCE_DIR};WALKBAKE_BUILD=${PROJECT_BINARY_DIR}")
endfunction()

function(walkbake_add_tests folder)
  walkbake_sources(sources ${folder})
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE test_support)
  walkbake_base_options(test_${folder})
  if(folder MATCHES "^(cli|interop)$")
    add_dependencies(test_${folder} walkbake)
  endif()
  include(${folder}/libraries.cmake OPTIONAL)

  set(label quick)
  if(folder STREQUAL "interop")
    set(label interop)
  endif()
  set(tags "")
  foreach(source ${sources})
    file(STRINGS ${source} lines REGEX "\\[(data|long)\\]")
    string(APPEND tags "${lines}")
  endforeach()
  walkbake_register(${folder} ${label} test_${folder} "~[data]~[long]")
  if(tags MATCHES "\\[data\\]")
    walkbake_register(${folder}.data ${label} test_${folder} "[data]~[long]")
  endif()
  if(tags MATCHES "\\[data\\]\\[long\\]|\\[long\\]\\[data\\]")
    walkbake_register(${folder}.data.long long test_${folder} "[data][long]")
  endif()
  if(tags MATCHES "\"\\[long\\]\"")
    walkbake_register(${folder}.long long test_${folder} "[long]~[data]")
  endif()
endfunction()

file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
foreach(folder ${folders})
  walkbake_add_tests(${folder})
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS interop/*_test.sh)
foreach(script ${scripts})
  cmake_path(GET script STEM name)
  string(REPLACE "_test" "" name ${name})
  walkbake_register(interop.${name} interop bash ${script})
endforeach()

add_subdirectory(capi)
if(WALKBAKE_BUILD_RELEASED)
  add_subdirectory(released EXCLUDE_FROM_ALL)
endif()
