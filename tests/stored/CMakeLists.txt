# What users stored still opens, and the programs that they wrote by the manual still build.

walkbake_register(stored quick bash ${CMAKE_CURRENT_SOURCE_DIR}/stored_test.sh)
walkbake_register(stored.capi quick test_capi ${CMAKE_CURRENT_SOURCE_DIR}/b89df7f/room.wbk)

# The source is compiled apart from the libraries, which would show it headers that are not installed.
function(walkbake_add_user_program name source library)
  add_library(${name}_code OBJECT ${source})
  target_include_directories(${name}_code PRIVATE ${PROJECT_SOURCE_DIR}/lib/include ${CMAKE_CURRENT_SOURCE_DIR})
  walkbake_base_options(${name}_code)
  add_executable(${name} $<TARGET_OBJECTS:${name}_code>)
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

walkbake_add_user_program(released_game ff5898a/game/main.cpp walkbake::runtime)
walkbake_register(stored.game quick released_game ${CMAKE_CURRENT_SOURCE_DIR}/b89df7f/samples/game/meadow.wbk)
# Where the released program replays the same walk to.
set_tests_properties(stored.game PROPERTIES PASS_REGULAR_EXPRESSION "^{\"frames\":165,\"end\":.246,79.}")

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/lib/include
  ${PROJECT_SOURCE_DIR}/lib/include/*.hpp)
set(examples ${CMAKE_CURRENT_BINARY_DIR}/manual_examples.cpp)
add_custom_command(OUTPUT ${examples}
  COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" "-DHEADERS=${headers}" -DOUTPUT=${examples}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/extract_examples.cmake
  DEPENDS ${pages} extract_examples.cmake COMMENT "Extracting the manual's C++ examples" VERBATIM)
walkbake_add_user_program(manual_examples ${examples} walkbake::pipeline)
