# zlib packs the test images, and stb_image is the reader's oracle.
find_package(ZLIB REQUIRED)
target_link_libraries(test_image PRIVATE ZLIB::ZLIB)
target_include_directories(test_image SYSTEM PRIVATE ${WALKBAKE_STB_INCLUDE})
if(NOT WALKBAKE_STB_LIBRARY)
  set_source_files_properties(image/makers.cpp PROPERTIES COMPILE_DEFINITIONS STB_IMAGE_WRITE_IMPLEMENTATION)
endif()
