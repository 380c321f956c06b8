# A user's project that links the installed pipeline and C API.
cmake_minimum_required(VERSION 3.22)
project(tool LANGUAGES C CXX)

find_package(walkbake REQUIRED COMPONENTS pipeline c)

add_executable(regions regions.cc)
target_link_libraries(regions PRIVATE walkbake::pipeline)
add_executable(width width.c)
target_link_libraries(width PRIVATE walkbake::c)
