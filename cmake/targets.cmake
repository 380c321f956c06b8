# What every target of this project shares.

set(CMAKE_CXX_EXTENSIONS OFF)

# The sources in the given folders, so that a new file needs no line in a list.
function(walkbake_sources result)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Language level and sanitizers. Tests use just this.
function(walkbake_base_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${WALKBAKE_UNITY} UNITY_BUILD_MODE GROUP)
  if(NOT MSVC)
    # Fused multiply-add would make results depend on the processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
  endif()
  if(WALKBAKE_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
    # Outside the runtime, optimising takes longer than it saves in one run of the tests.
    if(NOT WALKBAKE_BUILD_FUZZ AND NOT target MATCHES "^walkbake_(runtime|c)$")
      target_compile_options(${target} PRIVATE -O0)
    endif()
  endif()
  if(WALKBAKE_SANITIZE_THREADS)
    target_compile_options(${target} PRIVATE -fsanitize=thread)
    target_link_options(${target} PUBLIC -fsanitize=thread)
  endif()
  if(WALKBAKE_BUILD_FUZZ)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endfunction()

# Those, and the warnings.
function(walkbake_options target)
  walkbake_base_options(${target})
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
      # GCC 12 reports overlaps in std::string and unset members of std::variant that cannot happen.
      "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>"
      $<$<BOOL:${WALKBAKE_WERROR}>:-Werror>)
  endif()
endfunction()
