add_dependencies(test_query walkbake)
