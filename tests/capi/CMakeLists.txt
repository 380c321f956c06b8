# The C API, tested from C through the shared library.
enable_language(C)

set(room ${CMAKE_CURRENT_BINARY_DIR}/room.wbk)
add_custom_command(OUTPUT ${room}
  COMMAND walkbake bake ${CMAKE_CURRENT_SOURCE_DIR}/room.level.json --index -o ${room} --report room.json
  DEPENDS walkbake room.level.json room.pbm VERBATIM)

add_executable(test_capi capi_test.c ${room})
set_target_properties(test_capi PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(test_capi PRIVATE -Wall -Wextra -Wpedantic $<$<BOOL:${WALKBAKE_WERROR}>:-Werror>)
target_link_libraries(test_capi PRIVATE walkbake::c)
if(WALKBAKE_SANITIZE)
  # The sanitizers' libraries must be those of the compiler that built the shared library.
  set_target_properties(test_capi PROPERTIES LINKER_LANGUAGE CXX)
endif()
walkbake_register(capi quick test_capi ${room})
