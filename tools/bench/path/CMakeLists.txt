find_package(Boost REQUIRED)
walkbake_add_bench(path Boost::headers)
