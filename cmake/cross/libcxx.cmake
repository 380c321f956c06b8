# A toolchain file for this system with libc++, the standard library of macOS.
set(CMAKE_C_COMPILER clang)
set(CMAKE_CXX_COMPILER clang++ -stdlib=libc++)
include(${CMAKE_CURRENT_LIST_DIR}/search.cmake)
