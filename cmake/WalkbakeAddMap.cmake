# walkbake_add_map(<name> MAP <file>...
#                  [OUTPUT <file>...] [CONFIG <file>] [BODY <body>...] [CELL <pixels>] [INDEX] [NO_CHECK]
#                  [OPTIONS <flag>...] [BAKE_OPTIONS <flag>...] [CHECK_OPTIONS <flag>...])
#
# Adds the target <name>, which bakes the map whenever a file that it reads has changed, and the test
# <name>.check. Sets <name>_OUTPUT to the outputs' full paths; by default there is one, <name>.wbk.
# Inputs are relative to the current source folder and outputs to the current build folder.

cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

# WALKBAKE_PROGRAM if it is set; else the target, if the build machine can run it; else one on the PATH.
function(_walkbake_program result)
  if(NOT WALKBAKE_PROGRAM AND TARGET walkbake::walkbake AND NOT CMAKE_CROSSCOMPILING)
    set(${result} $<TARGET_FILE:walkbake::walkbake> PARENT_SCOPE)
    return()
  endif()
  find_program(WALKBAKE_PROGRAM walkbake NO_CMAKE_FIND_ROOT_PATH DOC "The walkbake program that bakes maps")
  if(NOT WALKBAKE_PROGRAM)
    message(FATAL_ERROR "walkbake_add_map() needs the walkbake program. Install it, set WALKBAKE_PROGRAM to "
                        "its path, or set WALKBAKE_BUILD_TOOLS to ON before adding walkbake to the build.")
  endif()
  set(${result} "${WALKBAKE_PROGRAM}" PARENT_SCOPE)
endfunction()

function(_walkbake_make_absolute list_name base)
  set(paths "")
  foreach(path IN LISTS ${list_name})
    cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${base}" NORMALIZE)
    list(APPEND paths "${path}")
  endforeach()
  set(${list_name} "${paths}" PARENT_SCOPE)
endfunction()

function(walkbake_add_map name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "INDEX;NO_CHECK" "CONFIG;CELL"
                        "MAP;OUTPUT;BODY;OPTIONS;BAKE_OPTIONS;CHECK_OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "walkbake_add_map(${name}): unexpected arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT DEFINED arg_MAP)
    message(FATAL_ERROR "walkbake_add_map(${name}): name a level file, an editor's map or images after MAP")
  elseif(arg_OUTPUT MATCHES "{(name|body)}")
    message(FATAL_ERROR "walkbake_add_map(${name}): CMake must know each OUTPUT, so it cannot hold "
                        "${CMAKE_MATCH_0}; add a map for each file")
  elseif(NOT DEFINED arg_OUTPUT)
    set(arg_OUTPUT "${name}.wbk")
  endif()
  _walkbake_program(program)
  _walkbake_make_absolute(arg_MAP "${CMAKE_CURRENT_SOURCE_DIR}")
  _walkbake_make_absolute(arg_CONFIG "${CMAKE_CURRENT_SOURCE_DIR}")
  _walkbake_make_absolute(arg_OUTPUT "${CMAKE_CURRENT_BINARY_DIR}")

  set(shared ${arg_MAP} ${arg_OPTIONS})
  if(arg_CONFIG)
    list(APPEND shared --config "${arg_CONFIG}")
  endif()
  if(DEFINED arg_CELL)
    list(APPEND shared --cell "${arg_CELL}")
  endif()
  foreach(body IN LISTS arg_BODY)
    # A sprite, as in hero.png or hero=hero.png, is a file. Names and shapes have no extension.
    if(body MATCHES "^([^=/]*=)?(.*\\.[A-Za-z]+)$")
      set(label "${CMAKE_MATCH_1}")
      set(sprite "${CMAKE_MATCH_2}")
      _walkbake_make_absolute(sprite "${CMAKE_CURRENT_SOURCE_DIR}")
      set(body "${label}${sprite}")
    endif()
    list(APPEND shared --body "${body}")
  endforeach()

  set(bake ${arg_BAKE_OPTIONS})
  if(arg_INDEX)
    list(APPEND bake --index)
  endif()
  foreach(output IN LISTS arg_OUTPUT)
    list(APPEND bake -o "${output}")
  endforeach()
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/${name}.bake")
  list(GET arg_OUTPUT 0 first)
  add_custom_command(
    OUTPUT ${arg_OUTPUT} "${stem}.json"
    COMMAND "${program}" bake ${shared} ${bake} --report "${stem}.json" --depfile "${stem}.d"
    COMMAND "${CMAKE_COMMAND}" "-DSTEM=${stem}" "-DTARGET=${first}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WalkbakeDepfile.cmake"
    # The Makefile generators only add to this list, so a deleted input would make every build bake.
    COMMAND "${CMAKE_COMMAND}" -E rm -f "CMakeFiles/${name}.dir/compiler_depend.internal"
    DEPENDS "${program}" ${arg_MAP} ${arg_CONFIG}
    DEPFILE "${stem}.d"
    COMMENT "Baking ${name}"
    VERBATIM)
  add_custom_target(${name} ALL DEPENDS ${arg_OUTPUT})
  set(${name}_OUTPUT "${arg_OUTPUT}" PARENT_SCOPE)

  if(NOT arg_NO_CHECK)
    add_test(NAME ${name}.check COMMAND "${program}" check ${shared} ${arg_CHECK_OPTIONS})
    set_tests_properties(${name}.check PROPERTIES LABELS walkbake)
  endif()
endfunction()

cmake_policy(POP)
