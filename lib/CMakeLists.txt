walkbake_sources(runtime_sources src/runtime)
list(FILTER runtime_sources EXCLUDE REGEX "/src/runtime/capi/")
add_library(walkbake_runtime STATIC ${runtime_sources})
add_library(walkbake::runtime ALIAS walkbake_runtime)
set_target_properties(walkbake_runtime PROPERTIES
  EXPORT_NAME runtime POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(walkbake_runtime PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/internal>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_options(walkbake_runtime PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fno-exceptions>)
walkbake_options(walkbake_runtime)

include(${PROJECT_SOURCE_DIR}/cmake/c_api.cmake)

if(NOT WALKBAKE_BUILD_TOOLS)
  return()
endif()

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_path(WALKBAKE_UTFCPP_INCLUDE utf8/checked.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(WALKBAKE_FAST_FLOAT_INCLUDE fast_float/fast_float.h REQUIRED)

walkbake_sources(pipeline_sources src/pipeline)
if(WIN32)
  list(FILTER pipeline_sources EXCLUDE REGEX "/platform/posix/")
else()
  list(FILTER pipeline_sources EXCLUDE REGEX "/platform/windows/")
endif()
add_library(walkbake_pipeline STATIC ${pipeline_sources})
add_library(walkbake::pipeline ALIAS walkbake_pipeline)
set_target_properties(walkbake_pipeline PROPERTIES EXPORT_NAME pipeline)
target_link_libraries(walkbake_pipeline
  PUBLIC walkbake::runtime
  PRIVATE Threads::Threads fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(walkbake_pipeline SYSTEM PRIVATE
  ${WALKBAKE_UTFCPP_INCLUDE} ${WALKBAKE_FAST_FLOAT_INCLUDE})
target_compile_definitions(walkbake_pipeline PRIVATE WALKBAKE_VERSION="${PROJECT_VERSION}")
walkbake_options(walkbake_pipeline)

# What loops over bytes, pixels, tiles or states needs -O3, below which GCC hardly vectorises. image/ and the runtime
# have it too. What runs once for each file, object or query gains little beyond -O2, and a report little beyond -O1.
walkbake_release_unit(walkbake_pipeline check -O3 src/pipeline check/)
walkbake_release_unit(walkbake_pipeline import -O2 src/pipeline import/ scene/)
walkbake_release_unit(walkbake_pipeline world -O2 src/pipeline io/ world/ query/ replay/ check/diff/)
walkbake_release_unit(walkbake_pipeline report -O1 src/pipeline init/ report/)
walkbake_release_unit(walkbake_pipeline kernels -O3 src/pipeline draw/ export/ io/base64.cpp io/text.cpp
  import/picks/figure.cpp import/terrain/cell_plan.cpp import/terrain/cell_surface.cpp
  import/terrain/painter.cpp import/terrain/pixel_surface.cpp import/terrain/surface.cpp import/tiled/tile_data.cpp
  world/compose.cpp report/page_art.cpp report/page_pieces.cpp)

include(${PROJECT_SOURCE_DIR}/cmake/image_libraries.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/import_libraries.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/web.cmake)
