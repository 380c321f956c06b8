walkbake_add_bench(scale)
