find_package(PkgConfig REQUIRED)
pkg_check_modules(stb_oracle REQUIRED IMPORTED_TARGET stb)
target_link_libraries(test_cli PRIVATE PkgConfig::stb_oracle)
