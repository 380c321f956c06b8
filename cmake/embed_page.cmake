# cmake -DPAGE=index.html [-DWASM=walkbake.wasm] -DOUTPUT=page_assets.cpp -P embed_page.cmake
#
# Puts the page's style sheets and modules inside it, and writes it and the WebAssembly as C++ arrays.
# Modules may use just `import { a, b } from "./file.js"` and `export` before a declaration, with no cycle.

cmake_minimum_required(VERSION 3.22)
cmake_path(GET PAGE PARENT_PATH folder)

# Appends a module to the global property `script`, after those that it imports, as a function that returns
# its exports. Sets `result` to the name of the constant that holds them.
function(add_module path result)
  file(RELATIVE_PATH name ${folder} ${path})
  string(MAKE_C_IDENTIFIER "module_${name}" name)
  set(${result} ${name} PARENT_SCOPE)
  get_property(is_added GLOBAL PROPERTY ${name} SET)
  if(is_added)
    return()
  endif()
  set_property(GLOBAL PROPERTY ${name} TRUE)

  file(READ ${path} code)
  string(PREPEND code "\n")
  cmake_path(GET path PARENT_PATH beside)
  while(code MATCHES "\nimport ({[^}]*}) from \"(\\.[^\"]+)\"")
    set(statement "${CMAKE_MATCH_0}")
    set(names "${CMAKE_MATCH_1}")
    cmake_path(SET imported NORMALIZE "${beside}/${CMAKE_MATCH_2}")
    add_module(${imported} constant)
    string(REPLACE "${statement}" "\nconst ${names} = ${constant}" code "${code}")
  endwhile()

  set(declaration "(async function|function|class|const) ")
  string(REGEX MATCHALL "\nexport ${declaration}[A-Za-z0-9_]+" exports "${code}")
  list(TRANSFORM exports REPLACE ".* " "")
  list(JOIN exports ", " exports)
  string(REGEX REPLACE "\nexport ${declaration}" "\n\\1 " code "${code}")
  if(code MATCHES "\n(import|export) [^\n]*|</script|<!--")
    message(FATAL_ERROR "${path}: this cannot be put inside the page: ${CMAKE_MATCH_0}")
  endif()
  set_property(GLOBAL APPEND_STRING PROPERTY script
    "const ${name} = (() => {${code}return { ${exports} };\n})();\n")
endfunction()

# Sets `result` to a C++ function called `name` that returns the bytes which `hex` spells.
function(accessor result name hex)
  string(REGEX REPLACE "................................" "\\0\n" bytes "${hex}")
  string(REGEX REPLACE "[0-9a-f][0-9a-f]" "0x\\0," bytes "${bytes}")
  set(${result} "std::string_view walkbake::page::${name}() {
    static const unsigned char bytes[] = {\n${bytes}0};
    return {reinterpret_cast<const char*>(bytes), sizeof bytes - 1};\n}\n" PARENT_SCOPE)
endfunction()

file(READ ${PAGE} html)
while(html MATCHES "<link rel=\"stylesheet\" href=\"([^\"]+)\" />")
  set(tag "${CMAKE_MATCH_0}")
  file(READ ${folder}/${CMAKE_MATCH_1} style)
  string(REPLACE "${tag}" "<style>\n${style}</style>" html "${html}")
endwhile()

string(REGEX MATCH "<script type=\"module\" src=\"([^\"]+)\"></script>" tag "${html}")
add_module(${folder}/${CMAKE_MATCH_1} entry)
get_property(script GLOBAL PROPERTY script)
string(REPLACE "${tag}" "<script type=\"module\">\n${script}</script>" html "${html}")

string(HEX "${html}" html_hex)
accessor(html_code html_template "${html_hex}")
set(wasm_hex "")
if(WASM)
  file(READ ${WASM} wasm_hex HEX)
endif()
accessor(wasm_code runtime_wasm "${wasm_hex}")
file(WRITE ${OUTPUT} "#include \"pipeline/report/page_assets.hpp\"\n\n${html_code}\n${wasm_code}")
