# One libFuzzer program for each parser in targets.hpp. `make fuzz` builds and runs them.

# Lowers the limits, so that no input spends its time on a huge map, and lets PNG checksums pass.
target_compile_definitions(walkbake_runtime PUBLIC FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)

add_library(fuzz_targets OBJECT binary_formats.cpp tables.cpp text_formats.cpp worlds.cpp)
target_include_directories(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/lib/src)
target_link_libraries(fuzz_targets PUBLIC walkbake::pipeline)
walkbake_options(fuzz_targets)

add_executable(fuzz_seeds seeds.cpp)
target_link_libraries(fuzz_seeds PRIVATE walkbake::pipeline)
walkbake_options(fuzz_seeds)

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
