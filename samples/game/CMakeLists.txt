cmake_minimum_required(VERSION 3.22)
project(meadow LANGUAGES CXX)

set(WALKBAKE_REPOSITORY "" CACHE STRING "A git URL to fetch walkbake from; empty uses the installed package")
set(WALKBAKE_TAG HEAD CACHE STRING "The tag or commit to fetch")

if(WALKBAKE_REPOSITORY)
  # This builds just the runtime. The map is baked by the walkbake on the PATH, or with
  # -DWALKBAKE_BUILD_TOOLS=ON by one that is built here.
  include(FetchContent)
  FetchContent_Declare(walkbake GIT_REPOSITORY ${WALKBAKE_REPOSITORY} GIT_TAG ${WALKBAKE_TAG})
  FetchContent_MakeAvailable(walkbake)
else()
  find_package(walkbake 0.1 REQUIRED)
endif()

enable_testing()
walkbake_add_map(meadow_map MAP meadow.level.json OUTPUT meadow.wbk INDEX)

add_executable(meadow main.cpp)
target_link_libraries(meadow PRIVATE walkbake::runtime)
target_compile_options(meadow PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-exceptions>)
add_dependencies(meadow meadow_map)

add_test(NAME meadow.play COMMAND meadow ${meadow_map_OUTPUT})
