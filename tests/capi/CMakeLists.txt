# The C API, tested from C through the shared library.
enable_language(C)

foreach(level room vault)
  set(baked ${CMAKE_CURRENT_BINARY_DIR}/${level}.wbk)
  add_custom_command(OUTPUT ${baked}
    COMMAND walkbake bake ${CMAKE_CURRENT_SOURCE_DIR}/${level}.level.json --index -o ${baked} --report ${level}.json
    DEPENDS walkbake ${level}.level.json room.pbm VERBATIM)
  add_custom_target(capi_${level} DEPENDS ${baked})
endforeach()

function(walkbake_add_c_test name source level)
  add_executable(test_${name} ${source})
  add_dependencies(test_${name} capi_${level})
  set_target_properties(test_${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  if(NOT MSVC)
    target_compile_options(test_${name} PRIVATE -Wall -Wextra -Wpedantic $<$<BOOL:${WALKBAKE_WERROR}>:-Werror>)
  endif()
  if(WIN32)
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})  # Beside the DLL.
  endif()
  target_link_libraries(test_${name} PRIVATE walkbake::c)
  if(WALKBAKE_SANITIZE)
    # The sanitizers' libraries must be those of the compiler that built the shared library.
    set_target_properties(test_${name} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
  walkbake_register(${name} quick test_${name} ${CMAKE_CURRENT_BINARY_DIR}/${level}.wbk)
endfunction()

walkbake_add_c_test(capi capi_test.c room)
walkbake_add_c_test(capi_edits edits_test.c room)
walkbake_add_c_test(capi_memory memory_test.c room)
walkbake_add_c_test(capi_play play_test.c vault)
