#pragma once

#include <walkbake/init/init.hpp>
#include <walkbake/world/edge_exit.hpp>

/// A level file for painted layers, or a world file for painted rooms.
namespace walkbake::init {

struct LegendEntry {
    Rgba colour;
    bool is_solid = false;
    std::string type = {};    ///< Set if its blobs are objects.
    std::string remark = {};  ///< What was seen of it.

    /// Its value in `colours`.
    [[nodiscard]] std::string json() const;
};

/// How an image is read: by its legend if it has one, and else by `rule` and `invert`.
struct LayerProposal {
    std::string image;  ///< As the file names it. Empty for the rooms of a world.
    SolidRule rule;
    bool invert = false;
    std::vector<LegendEntry> legend = {};
    bool rest_is_solid = false;  ///< The pixels that the legend does not name.

    /// `#FF0000` or `dark`. For a legend its solid colours, and `*` for the rest.
    [[nodiscard]] std::string solid() const;
    /// A clause, such as `what is painted is solid`.
    [[nodiscard]] std::string summary() const;
    /// The same as a sentence.
    [[nodiscard]] std::string reason() const { return "As it stands, " + summary() + "."; }
};

/// A painted blob, or a gap in the walls.
struct RoomExit : EdgeExit {
    std::size_t room = 0;
    std::string type = {};                 ///< Of a blob. Empty for a gap.
    int id = 0;                            ///< Of a blob that its room, side and type do not single out.
    std::vector<std::size_t> facing = {};  ///< The exits that it may lead to. One, if it is paired.
    bool is_paired = false;
};

struct Room {
    std::string image;      ///< As the file names it.
    std::string name = {};  ///< As a map of the world.
    bool lacks_walls = false;
};

struct ArtPlan {
    std::string file;
    std::string picture = {};
    std::vector<LayerProposal> layers = {};  ///< A world has one, for all its rooms.
    bool invert = false;                     ///< Of all layers together.
    std::string stretch = {};                ///< The `size` or `scale` of each image, as a key and its value.
    std::string body = {};                   ///< As the file names it.
    int cell_size = 0;

    // A level.
    Size size = {};
    std::int64_t solid_pixels = 0;
    std::vector<NamedPoint> points = {};  ///< Two that the body can walk between.

    // A world.
    std::vector<Room> rooms = {};
    std::vector<RoomExit> exits = {};
    int landing_inset = 0;  ///< Pixels from the edge at which the body comes in through a gap.
    std::string start = {};

    [[nodiscard]] bool is_world() const { return !rooms.empty(); }
    [[nodiscard]] std::size_t paired_exits() const;
};

/// Writes a level file for the layers `arguments`, or a world file for a folder of rooms, and a picture of
/// it. It first checks that file as `check` will, and throws if that is refused, or if the art and `choices`
/// leave open which side is wall.
[[nodiscard]] ArtPlan write_art_file(Session& session, std::span<const std::string> arguments,
                                     const Choices& choices);

}  // namespace walkbake::init
