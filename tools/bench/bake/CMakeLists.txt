find_package(PNG REQUIRED)

# Debian ships OpenCV's CMake package only with all of its modules, and three are enough.
find_path(WALKBAKE_OPENCV_INCLUDE opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
foreach(module core imgproc imgcodecs)
  find_library(WALKBAKE_OPENCV_${module} opencv_${module} REQUIRED)
  list(APPEND opencv ${WALKBAKE_OPENCV_${module}})
endforeach()

find_library(WALKBAKE_SPNG_LIBRARY spng REQUIRED)
find_path(WALKBAKE_ISAL_INCLUDE isa-l/igzip_lib.h REQUIRED)
find_library(WALKBAKE_ISAL_LIBRARY isal REQUIRED)

walkbake_add_bench(bake PNG::PNG ${WALKBAKE_SPNG_LIBRARY} ${opencv} ${WALKBAKE_ISAL_LIBRARY})
target_include_directories(bench_bake SYSTEM PRIVATE
  ${WALKBAKE_OPENCV_INCLUDE} ${WALKBAKE_ISAL_INCLUDE} ${WALKBAKE_STB_INCLUDE})
target_compile_definitions(bench_bake PRIVATE WALKBAKE_LAYER_CACHE="${CMAKE_CURRENT_BINARY_DIR}")
