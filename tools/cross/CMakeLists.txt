# The four libraries that are more than headers, as archives for another system. libraries.sh fetches their
# sources into SOURCES. Their own builds would make much that walkbake does not use.
cmake_minimum_required(VERSION 3.22)
project(walkbake_cross_libraries LANGUAGES C CXX)

function(add_archive name)
  list(TRANSFORM ARGN PREPEND ${SOURCES}/ OUTPUT_VARIABLE patterns)
  file(GLOB sources ${patterns})
  add_library(${name} STATIC ${sources})
  install(TARGETS ${name} DESTINATION lib)
endfunction()

add_archive(z zlib/adler32.c zlib/compress.c zlib/crc32.c zlib/deflate.c zlib/inf*.c zlib/trees.c zlib/uncompr.c
            zlib/zutil.c)
install(FILES ${SOURCES}/zlib/zlib.h ${SOURCES}/zlib/zconf.h DESTINATION include)

add_archive(zstd libzstd/lib/common/*.c libzstd/lib/decompress/*.c)
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)
install(FILES ${SOURCES}/libzstd/lib/zstd.h ${SOURCES}/libzstd/lib/zstd_errors.h DESTINATION include)

add_archive(pugixml pugixml/src/pugixml.cpp)
install(FILES ${SOURCES}/pugixml/src/pugixml.hpp ${SOURCES}/pugixml/src/pugiconfig.hpp DESTINATION include)

add_archive(yaml-cpp yaml-cpp/src/*.cpp)
target_include_directories(yaml-cpp PRIVATE ${SOURCES}/yaml-cpp/include)
target_compile_definitions(yaml-cpp PRIVATE YAML_CPP_STATIC_DEFINE)
set_target_properties(yaml-cpp PROPERTIES UNITY_BUILD ON)
install(DIRECTORY ${SOURCES}/yaml-cpp/include/yaml-cpp DESTINATION include)
