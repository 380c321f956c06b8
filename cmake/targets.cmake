# What every target of this project shares.

set(CMAKE_CXX_EXTENSIONS OFF)

# The sources in the given folders, so that a new file needs no line in a list.
function(walkbake_sources result)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    # The macros of a system's headers stay away from other code.
    if(WALKBAKE_UNITY STREQUAL "WHOLE" AND NOT group MATCHES "^(posix|windows)$")
      set(group whole)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# In a release, compiles the target's sources in the given folders and files as one unit, at that level of optimisation.
# A later call takes sources from an earlier one. Each unit pays seconds for the headers and for the templates that all
# code shares, so a release has few. Other builds keep a unit for each folder, which is quicker after an edit.
function(walkbake_release_unit target name level root)
  if(NOT CMAKE_BUILD_TYPE STREQUAL "Release" OR NOT WALKBAKE_UNITY OR WALKBAKE_UNITY STREQUAL "WHOLE" OR MSVC)
    return()
  endif()
  foreach(part ${ARGN})
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "/${root}/${part}")
    if(NOT sources)
      message(FATAL_ERROR "The unit \"${name}\" names ${root}/${part}, which holds no source of ${target}.")
    endif()
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
  endforeach()
  # The options go on the file that CMake writes, since a source with options of its own would be left out of it.
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${name}_cxx.cxx)
  # A local name would seem to hide the private names of the unit's other folders.
  set(shadow -Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local>)
  set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS "${level};${shadow}")
endfunction()

# Language level and sanitizers. Tests use just this.
function(walkbake_base_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(WALKBAKE_UNITY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  endif()
  if(MINGW)
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
  endif()
  if(MSVC)
    # It does not know GCC's hints for inlining (5030), and negating an unsigned number is meant (4146).
    target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive- /Zc:__cplusplus /wd5030 /wd4146)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    # Fused multiply-add would make results depend on the processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
  endif()
  if(WALKBAKE_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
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
      -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion
      # In one unit a local name would seem to hide the private names of every other folder.
      $<$<NOT:$<STREQUAL:${WALKBAKE_UNITY},WHOLE>>:-Wshadow>
      # GCC 12 reports overlaps in std::string and unset members of std::variant that cannot happen.
      "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>"
      $<$<BOOL:${WALKBAKE_WERROR}>:-Werror>)
  endif()
endfunction()
