# One libFuzzer program for each parser in targets.hpp. `make fuzz` builds and runs them. A sanitized build of the tests
# has fuzz_once in their place, which runs the seeds alone.

walkbake_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/(entry|once|seeds)\\.cpp$")
add_library(fuzz_targets OBJECT ${sources})
target_include_directories(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/lib/src)
target_link_libraries(fuzz_targets PUBLIC walkbake::pipeline)
walkbake_options(fuzz_targets)

add_executable(fuzz_seeds seeds.cpp)
target_link_libraries(fuzz_seeds PRIVATE walkbake::pipeline)
walkbake_options(fuzz_seeds)

if(NOT WALKBAKE_BUILD_FUZZ)
  add_executable(fuzz_once once.cpp)
  target_link_libraries(fuzz_once PRIVATE fuzz_targets)
  walkbake_options(fuzz_once)
  return()
endif()

# Lowers the limits, so that no input spends its time on a huge map, and lets PNG checksums pass.
target_compile_definitions(walkbake_runtime PUBLIC FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)

add_custom_target(fuzzers)
add_dependencies(fuzzers fuzz_seeds)
file(STRINGS targets.hpp formats REGEX "^void [a-z_]+\\(Bytes")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS targets.hpp)
string(REGEX MATCHALL "[a-z_]+\\(" formats "${formats}")
list(TRANSFORM formats REPLACE "\\(" "")
foreach(format ${formats})
  add_executable(fuzz_${format} entry.cpp)
  target_compile_definitions(fuzz_${format} PRIVATE FUZZ_FORMAT=${format})
  target_link_libraries(fuzz_${format} PRIVATE fuzz_targets)
  target_link_options(fuzz_${format} PRIVATE -fsanitize=fuzzer)
  walkbake_options(fuzz_${format})
  add_dependencies(fuzzers fuzz_${format})
endforeach()
