cmake_minimum_required(VERSION 3.22)
project(walkbake VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Walkability grids, paths and level checks from 2D art")

option(WALKBAKE_BUILD_TOOLS "Build the pipeline library and the walkbake program" ${PROJECT_IS_TOP_LEVEL})
option(WALKBAKE_BUILD_TESTS "Build the tests" OFF)
option(WALKBAKE_BUILD_BENCH "Build the benchmarks, which need their peers" OFF)
option(WALKBAKE_BUILD_FUZZ "Build the libFuzzer targets, which need Clang" OFF)
option(WALKBAKE_UNITY "Compile each folder as one unit, which is faster from scratch" ON)
option(WALKBAKE_WERROR "Treat compiler warnings in lib/ and tools/ as errors" OFF)
option(WALKBAKE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/targets.cmake)

add_subdirectory(lib)
if(WALKBAKE_BUILD_TOOLS)
  add_subdirectory(tools)
endif()
include(cmake/WalkbakeAddMap.cmake)
include(cmake/install.cmake)
if(WALKBAKE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
