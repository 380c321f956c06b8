#pragma once

#include <walkbake/core/geometry.hpp>
#include <walkbake/io/error.hpp>
#include <walkbake/io/json_reader.hpp>
#include <walkbake/scene/options.hpp>

#include <optional>
#include <vector>

namespace walkbake {

/// What the numbers of a written position count.
enum class PointUnits {
    pixels,
    cells,
    map_pixels,  ///< From the map's top left, whatever `--coordinates` says, as a `.wbk` has them.
};

/// How the fields of an object count positions: as its editor does, whatever the user's own count is.
struct EditorFrame {
    Point zero;    ///< The pixel of the object's map that is (0,0) to its level.
    int cell = 0;  ///< If not 0, the numbers count cells of this many pixels, whatever the units.
};

/// A name as a user wrote it, to be looked up once the level is loaded. A pixel is spelled `X,Y`.
/// In a world, either may have `MAP:` before it.
struct Mention {
    std::string text;
    Place place = {};
    PointUnits units = PointUnits::pixels;
    std::optional<EditorFrame> frame = {};  ///< Set if an object's fields gave it.
    /// In a Godot scene, it is a path from the root. Any other may leave out the start of one.
    bool is_whole_path = false;
};

/// A rectangle as a user wrote it.
struct WrittenRect {
    Rect rect;
    PointUnits units = PointUnits::pixels;
};

/// One entry of a level's `rules`: something that must hold, or the settings of a warning.
/// These are the keys that rules share. Each rule says which of them it takes, and reads any other itself.
struct Rule {
    Mention name;
    std::optional<Severity> severity = {};
    std::vector<Mention> bodies = {};
    std::vector<Mention> from = {};
    std::vector<Mention> to = {};       ///< `*` is every point, and so is an empty list.
    std::vector<Mention> at = {};       ///< Likewise.
    std::vector<Mention> without = {};  ///< Points that a play must keep off.
    std::vector<WrittenRect> except = {};
    std::optional<double> max_length = {};  ///< Pixels.
    std::optional<int> margin = {};         ///< Pixels added to the body's width and height.
    std::optional<int> within = {};         ///< Pixels.
    std::optional<int> min_area = {};       ///< Pixels.
    std::optional<int> max_area = {};       ///< Pixels.
    std::optional<int> limit = {};          ///< Findings shown for one map.
    std::vector<Mention> keys = {};         ///< Every key that was written.
    std::optional<double> near = {};        ///< A goal counts as reached from this far away.
    PointUnits units = PointUnits::pixels;  ///< Of `near`, and the `within` of keys.
    std::optional<Json> written = {};       ///< The entry itself, if it stands in a file.
};

/// What a level asks of `check`, in the order written.
using Rules = std::vector<Rule>;

}  // namespace walkbake
