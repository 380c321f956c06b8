# The C API, tested from C through the shared library.
enable_language(C)

set(room ${CMAKE_CURRENT_BINARY_DIR}/room.wbk)
add_custom_command(OUTPUT ${room}
  COMMAND walkbake bake ${CMAKE_CURRENT_SOURCE_DIR}/room.level.json --index -o ${room} --report room.json
  DEPENDS walkbake room.level.json room.pbm VERBATIM)
add_custom_target(capi_room DEPENDS ${room})

function(walkbake_add_c_test name source)
  add_executable(test_${name} ${source})
  add_dependencies(test_${name} capi_room)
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
  walkbake_register(${name} quick test_${name} ${room})
endfunction()

walkbake_add_c_test(capi capi_test.c)
walkbake_add_c_test(capi_edits edits_test.c)
