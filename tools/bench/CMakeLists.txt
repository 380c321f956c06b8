find_package(fmt REQUIRED)

walkbake_sources(harness_sources harness)
add_library(bench_harness STATIC ${harness_sources})
target_include_directories(bench_harness PUBLIC .)
target_link_libraries(bench_harness PUBLIC walkbake::pipeline fmt::fmt)
target_compile_definitions(bench_harness PUBLIC WALKBAKE_PROGRAM="$<TARGET_FILE:walkbake>")
walkbake_options(bench_harness)
add_custom_target(benchmarks)

# The calling folder's sources as the program bench/<name>, linked with the given peers.
function(walkbake_add_bench name)
  walkbake_sources(sources .)
  add_executable(bench_${name} ${sources})
  set_target_properties(bench_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
  target_link_libraries(bench_${name} PRIVATE bench_harness ${ARGN})
  walkbake_options(bench_${name})
  add_dependencies(bench_${name} walkbake)
  add_dependencies(benchmarks bench_${name})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
