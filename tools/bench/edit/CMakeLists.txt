walkbake_add_bench(edit)
