#pragma once

#include <string_view>

/// What cmake/embed_page.cmake builds in.
namespace walkbake::page {

/// The page of tools/web as one file, with `@TITLE@` and `@LEVEL@` still to fill in.
[[nodiscard]] std::string_view html_template();
/// Empty if the build has no WebAssembly.
[[nodiscard]] std::string_view runtime_wasm();

}  // namespace walkbake::page
