# The programs of the released commit, built against today's headers and libraries: the sample game, the C test,
# the commands, and each test that uses only public headers. The tests of the command line run twice, on the
# released commands and on today's.
set(commit b89df7f)
set(old ${CMAKE_CURRENT_BINARY_DIR}/${commit})

if(NOT EXISTS ${old}/tests)
  execute_process(COMMAND git archive -o ${old}.tar ${commit} docs samples tests tools/walkbake
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    walkbake_register(released released sh -c "echo 'Skipped: this checkout lacks the commit ${commit}.' && exit 77")
    add_custom_target(released_programs)
    return()
  endif()
  file(ARCHIVE_EXTRACT INPUT ${old}.tar DESTINATION ${old})
endif()

# They are built to be run once, and need not be fast.
add_compile_options(-O0 -w)
add_custom_target(released_programs)
find_package(CLI11 2 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(released_stb REQUIRED IMPORTED_TARGET stb)

function(walkbake_add_released name)
  add_executable(${name} ${ARGN})
  walkbake_base_options(${name})
  add_dependencies(released_programs ${name})
endfunction()

walkbake_sources(sources ${old}/tools/walkbake)
walkbake_add_released(released_walkbake ${sources})
set_target_properties(released_walkbake PROPERTIES OUTPUT_NAME walkbake)
target_include_directories(released_walkbake PRIVATE ${old}/tools/walkbake)
target_link_libraries(released_walkbake PRIVATE walkbake::pipeline CLI11::CLI11 fmt::fmt)
target_compile_definitions(released_walkbake PRIVATE WALKBAKE_VERSION="${PROJECT_VERSION}")
add_dependencies(released_programs walkbake)

walkbake_sources(sources ${old}/tests/support)
list(FILTER sources EXCLUDE REGEX "/program\\.cpp$")
add_library(released_support STATIC ${sources})
target_include_directories(released_support PUBLIC ${old}/tests)
target_link_libraries(released_support PUBLIC walkbake::pipeline Catch2::Catch2 fmt::fmt PkgConfig::released_stb)
target_compile_definitions(released_support PRIVATE WALKBAKE_SOURCE="${old}")
walkbake_base_options(released_support)

# A released test that pins a wrong result is named in corrected.txt, with the reason.
file(STRINGS corrected.txt corrected REGEX "^[^#]")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS corrected.txt)
list(TRANSFORM corrected REPLACE "," "\\\\,")
list(TRANSFORM corrected REPLACE "(.+)" "~\"\\1\"")
list(JOIN corrected "" skipped)

function(walkbake_add_released_tests name program)
  walkbake_add_released(released_${name} ${ARGN} ${old}/tests/support/program.cpp)
  target_link_libraries(released_${name} PRIVATE released_support)
  target_compile_definitions(released_${name} PRIVATE WALKBAKE_PROGRAM="${program}/walkbake")
  walkbake_register(released.${name} released released_${name} "~[data]~[long]${skipped}")
endfunction()

foreach(folder check collide core grid import io move path)
  walkbake_sources(sources ${old}/tests/${folder})
  list(FILTER sources EXCLUDE REGEX "/(warnings_test|search_test)\\.cpp$")
  walkbake_add_released_tests(${folder} ${PROJECT_BINARY_DIR} ${sources})
endforeach()

walkbake_sources(sources ${old}/tests/cli)
add_library(released_cli_cases OBJECT ${sources})
target_link_libraries(released_cli_cases PRIVATE released_support)
walkbake_base_options(released_cli_cases)
walkbake_add_released_tests(cli ${PROJECT_BINARY_DIR} $<TARGET_OBJECTS:released_cli_cases>)
walkbake_add_released_tests(commands ${CMAKE_CURRENT_BINARY_DIR} $<TARGET_OBJECTS:released_cli_cases>)

# These two read maps that the released program baked.
set(stored ${CMAKE_CURRENT_SOURCE_DIR}/stored)
enable_language(C)
add_executable(released_capi ${old}/tests/capi/capi_test.c)
target_link_libraries(released_capi PRIVATE walkbake::c)
add_dependencies(released_programs released_capi)
walkbake_register(released.capi released released_capi ${stored}/room.wbk)

walkbake_add_released(released_game ${old}/samples/game/main.cpp)
target_link_libraries(released_game PRIVATE walkbake::runtime)
walkbake_register(released.game released released_game ${stored}/meadow.wbk)

walkbake_register(released.stored released bash ${CMAKE_CURRENT_SOURCE_DIR}/stored_test.sh ${old})
