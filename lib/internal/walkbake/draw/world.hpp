#pragma once

#include <walkbake/image/image.hpp>
#include <walkbake/io/output.hpp>

#include <string>
#include <vector>

/// A world as boxes and arrows.
namespace walkbake {

struct WorldChart {
    enum class State : std::uint8_t {
        sound,
        warned,   ///< Of a map: it has a warning.
        cut_off,  ///< It cannot be reached.
        broken,   ///< Of a map: it has an error. Of an arrow: one of its links has.
    };
    struct Box {
        std::string name;
        State state = State::sound;
        bool is_start = false;
        bool is_cut_off = false;
        bool is_missing = false;  ///< A link names it, but there is no such map.
    };
    /// All the links from one map to another.
    struct Arrow {
        std::size_t from = 0;
        std::size_t to = 0;
        State state = State::sound;
    };

    std::string title;
    std::vector<Box> boxes;
    std::vector<Arrow> arrows;
};

[[nodiscard]] Image world_picture(const WorldChart& chart);
/// Where that picture has each box. The places start at (0,0).
[[nodiscard]] std::vector<Rect> places_of(const WorldChart& chart);
/// For Graphviz.
void write_dot(Output& out, const WorldChart& chart);

}  // namespace walkbake
