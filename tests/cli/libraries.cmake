# stb_image is the oracle for the pictures that the program writes. The pipeline links it.
target_include_directories(test_cli SYSTEM PRIVATE ${WALKBAKE_STB_INCLUDE})
