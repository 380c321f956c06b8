find_package(PNG REQUIRED)

# It checks the layers that the bake benchmark draws, and shares its copies of them.
walkbake_add_bench(check PNG::PNG)
target_sources(bench_check PRIVATE ../bake/layers.cpp)
target_compile_definitions(bench_check PRIVATE WALKBAKE_LAYER_CACHE="${PROJECT_BINARY_DIR}/tools/bench/bake")
