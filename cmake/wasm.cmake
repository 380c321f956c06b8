# The C API as WebAssembly. Sets `wasm_file` to walkbake.wasm, or to nothing if it is not built.

option(WALKBAKE_WASM "Build the runtime as WebAssembly where Clang and wasi-libc are installed" ON)
set(WALKBAKE_WASM_COMPILER "" CACHE STRING "A clang++ that targets wasm32-wasi; searched for if empty")

set(wasm_flags --target=wasm32-wasi -std=c++20 -O2 -DNDEBUG -fno-exceptions -fno-rtti -ffp-contract=off)
set(wasm_link_flags --target=wasm32-wasi -mexec-model=reactor -Wl,--strip-all,--stack-first,-z,stack-size=1048576)

# Debian's libraries for WebAssembly each belong to one version of Clang, so every version is tried.
# A failure is not cached: installing the toolchain and configuring again is enough.
function(walkbake_find_wasm_compiler)
  if(WALKBAKE_WASM_COMPILER)
    return()
  endif()
  set(probe ${CMAKE_CURRENT_BINARY_DIR}/wasm/probe)
  file(WRITE ${probe}.cpp "#include <span>\n#include <string>\nstd::string text = std::to_string(1);\n")
  set(names clang++)
  foreach(version RANGE 14 24)
    list(APPEND names clang++-${version})
  endforeach()
  foreach(name ${names})
    execute_process(COMMAND ${name} ${wasm_flags} ${wasm_link_flags} ${probe}.cpp -o ${probe}.wasm
                    RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(status EQUAL 0)
      set_property(CACHE WALKBAKE_WASM_COMPILER PROPERTY VALUE ${name})
      return()
    endif()
  endforeach()
endfunction()

# The sources are one unit, which is much faster to compile.
function(walkbake_add_wasm output)
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/wasm/runtime.cpp)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/wasm/runtime.o)
  list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE includes)
  list(JOIN includes "" includes)
  file(CONFIGURE OUTPUT ${unit} CONTENT "${includes}" @ONLY)
  add_custom_command(OUTPUT ${object}
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${WALKBAKE_WASM_COMPILER} ${wasm_flags}
            -I${CMAKE_CURRENT_SOURCE_DIR}/include -I${CMAKE_CURRENT_SOURCE_DIR}/internal
            "-DWALKBAKE_VERSION=\"${PROJECT_VERSION}\""
            -MD -MF ${object}.d -c ${unit} -o ${object}
    DEPENDS ${unit} DEPFILE ${object}.d COMMENT "Building the runtime as WebAssembly" VERBATIM)

  set(header ${CMAKE_CURRENT_SOURCE_DIR}/include/walkbake.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} declarations)
  string(REGEX MATCHALL "walkbake_[a-z_]+\\(" exports "${declarations}")
  list(TRANSFORM exports REPLACE "\\($" "")
  list(APPEND exports malloc free)
  list(TRANSFORM exports PREPEND "-Wl,--export=")

  add_custom_command(OUTPUT ${output}
    COMMAND ${WALKBAKE_WASM_COMPILER} ${wasm_link_flags} ${exports} ${object} -o ${output}
    DEPENDS ${object} COMMENT "Linking walkbake.wasm" VERBATIM)
  add_custom_target(walkbake_wasm DEPENDS ${output})
endfunction()

set(wasm_file "")
if(WALKBAKE_WASM)
  walkbake_find_wasm_compiler()
  if(WALKBAKE_WASM_COMPILER)
    set(wasm_file ${PROJECT_BINARY_DIR}/walkbake.wasm)
    walkbake_add_wasm(${wasm_file} ${runtime_sources} ${c_api_sources})
  else()
    message(STATUS "walkbake: no Clang for wasm32-wasi, so pages will have no live play and no routes")
  endif()
endif()
if(NOT wasm_file)
  file(REMOVE ${PROJECT_BINARY_DIR}/walkbake.wasm)
endif()
