#pragma once

#include "../editor/editor_map.hpp"

#include <walkbake/import/import.hpp>

namespace walkbake {

/// A Tiled map in XML or JSON, which picks know as `level`, with its (0,0) at `position`.
[[nodiscard]] EditorMap read_tiled(const EditorContext& context, const InputFile& file,
                                   const std::string& level, Point position = {});

/// A map that a Tiled `.world` names.
struct TiledWorldMap {
    std::string path;
    Point position;
    Place named_at;
};

/// At least one, each once.
[[nodiscard]] std::vector<TiledWorldMap> list_tiled_world(Session& session, const InputFile& file);

/// The one map of a `.world` that `choice` means, or all of them joined.
[[nodiscard]] EditorMap read_tiled_world(const EditorContext& context, const InputFile& file,
                                         const EditorChoice& choice);

}  // namespace walkbake
