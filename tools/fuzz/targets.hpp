#pragma once

#include <cstddef>
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>

/// Each takes any bytes as a file of its format, and uses what it reads. It may throw an `Error` and nothing
/// else. Files that the bytes refer to are found in the working folder.
namespace walkbake::fuzz {

using Bytes = std::span<const std::byte>;

void png(Bytes bytes);
void netpbm(Bytes bytes);
void npy(Bytes bytes);
void wbk(Bytes bytes);
void level(Bytes bytes);
void trace(Bytes bytes);
void tiled(Bytes bytes);
void ldtk(Bytes bytes);
void movingai(Bytes bytes);
void ros(Bytes bytes);
void queries(Bytes bytes);
void rpgmaker(Bytes bytes);
void tiled_world(Bytes bytes);
void tiled_project(Bytes bytes);
void godot(Bytes bytes);
void godot_script(Bytes bytes);
void objects(Bytes bytes);
void world(Bytes bytes);
void pattern(Bytes bytes);

/// False if the bytes may name a device. That may never end, which is no fault of a parser.
bool save_as(const std::string& name, Bytes bytes);

inline std::string_view text_of(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Turns a wrong answer into a finding.
inline void require(bool condition) {
    if (!condition) std::abort();
}

}  // namespace walkbake::fuzz
