# The libraries of the image module.

find_package(ZLIB REQUIRED)
target_link_libraries(walkbake_pipeline PRIVATE ZLIB::ZLIB)
target_compile_definitions(walkbake_pipeline PRIVATE ZLIB_CONST)

# Debian and Ubuntu build stb as a library. Elsewhere it is a header alone.
find_path(WALKBAKE_STB_INCLUDE stb_image.h PATH_SUFFIXES stb REQUIRED)
find_library(WALKBAKE_STB_LIBRARY stb)
target_include_directories(walkbake_pipeline SYSTEM PRIVATE ${WALKBAKE_STB_INCLUDE})
if(WALKBAKE_STB_LIBRARY)
  target_link_libraries(walkbake_pipeline PRIVATE ${WALKBAKE_STB_LIBRARY})
else()
  set_source_files_properties(src/pipeline/image/stb_decoder.cpp PROPERTIES
    COMPILE_DEFINITIONS STB_IMAGE_IMPLEMENTATION)
endif()

# Compiled alone even in a unity build, so that what the compiler inlines in them depends on nothing else.
set_source_files_properties(src/pipeline/image/kernels_avx2.cpp src/pipeline/image/kernels_portable.cpp
  src/pipeline/image/run_inflater.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# GCC for Windows does not align the stack for 32-byte vectors (its bug 54412), so no move may rely on that.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set_source_files_properties(src/pipeline/image/kernels_avx2.cpp PROPERTIES
    COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/font.cmake)
