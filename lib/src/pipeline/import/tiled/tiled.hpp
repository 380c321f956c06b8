#pragma once

#include "../editor/editor.hpp"

namespace walkbake {

/// An orthogonal Tiled map, in XML or JSON.
[[nodiscard]] EditorMap import_tiled(Session& session, const InputFile& file, const EditorRequest& request);

}  // namespace walkbake
