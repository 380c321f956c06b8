# The libraries of the image module.
find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
target_link_libraries(walkbake_pipeline PRIVATE ZLIB::ZLIB)
