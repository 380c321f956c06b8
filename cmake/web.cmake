# Embeds the page of tools/web, and the runtime as WebAssembly, in the pipeline library. It needs no npm.

include(${CMAKE_CURRENT_LIST_DIR}/wasm.cmake)

set(web ${PROJECT_SOURCE_DIR}/tools/web)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${web}/page/* ${web}/runtime/*)
set(page_assets ${CMAKE_CURRENT_BINARY_DIR}/page_assets.cpp)
add_custom_command(OUTPUT ${page_assets}
  COMMAND ${CMAKE_COMMAND} -DPAGE=${web}/page/index.html -DWASM=${wasm_file} -DOUTPUT=${page_assets}
          -P ${CMAKE_CURRENT_LIST_DIR}/embed_page.cmake
  DEPENDS ${page_sources} ${wasm_file} ${CMAKE_CURRENT_LIST_DIR}/embed_page.cmake
  COMMENT "Embedding the page" VERBATIM)
target_sources(walkbake_pipeline PRIVATE ${page_assets})
set_source_files_properties(${page_assets} PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/src)
if(wasm_file)
  # Or Make could run the same commands for both targets at once.
  add_dependencies(walkbake_pipeline walkbake_wasm)
endif()
