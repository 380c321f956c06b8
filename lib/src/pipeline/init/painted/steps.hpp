#pragma once

#include "swatches.hpp"

#include <walkbake/init/painted.hpp>
#include <walkbake/world/world.hpp>

/// The steps from painted art to an `ArtPlan`, in their order.
namespace walkbake::init {

/// The images of the rooms in or below `folder`. Throws if there are none, or several sets that might be.
[[nodiscard]] std::vector<std::string> find_rooms(const std::string& folder);

/// What a room is called on the command line: its image's name, or its folder's if others share that.
[[nodiscard]] std::string room_name(std::span<const InputFile> rooms, std::size_t room);

/// The size of `image` in the game.
[[nodiscard]] Size size_in_game(const InputFile& image, const Choices& choices);

struct ArtReading {
    LayerProposal layer;
    std::vector<RoomExit> exits = {};  ///< Those that are painted, in the game's pixels.
};

/// How to read one layer, or all the rooms of a world. `walkable` are the pixels of `--from`. Throws, with a
/// list of the colours, unless they or `choices` or transparency tell which side is wall.
[[nodiscard]] ArtReading read_art(Session& session, std::span<const InputFile> images,
                                  std::span<const ImagePixel> walkable, const Choices& choices);

/// The blobs of `swatch` that lie on one edge of their room, paired. None unless most of them face another.
[[nodiscard]] std::vector<RoomExit> painted_exits(const Swatch& swatch, std::span<const InputFile> rooms);
/// The gaps in the walls along the edges of the maps that face another, paired.
[[nodiscard]] std::vector<RoomExit> gap_exits(const World& world);

/// Where a body can walk about.
struct Roaming {
    double share = 0;  ///< Of the open pixels round it. 0 if it fits nowhere there.
    Point start = {};
    Point far = {};
};

/// The largest such place in the open ground round `home`, or without that in the largest open ground.
/// With `starts_at_home`, `start` is as near to `home` as the body can stand.
[[nodiscard]] Roaming find_roaming(const Level& level, const NamedBody& body, std::optional<Point> home,
                                   bool starts_at_home);

[[nodiscard]] std::string text_of(const ArtPlan& plan);
/// `right exit of hall`
[[nodiscard]] std::string text_of(const ArtPlan& plan, const RoomExit& exit);

/// Draws the grid of each map over its art, side by side.
void write_preview(Session& session, const World& world, const ArtPlan& plan);
/// The name of that picture. Throws if a file that `write_preview` did not make is there.
[[nodiscard]] std::string preview_path(const std::string& file, bool is_world, const Choices& choices);

}  // namespace walkbake::init
