# The libraries of the import module.
find_package(pugixml REQUIRED)
target_link_libraries(walkbake_pipeline PRIVATE pugixml::pugixml)
