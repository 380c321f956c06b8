// Exits on the edges of rooms, and which of them lead to each other.
#include "steps.hpp"

#include <walkbake/image/read.hpp>

#include <algorithm>
#include <climits>

namespace walkbake::init {
namespace {

/// `INT_MAX` unless the two might lead to each other.
int misfit_of(const RoomExit& a, const RoomExit& b) {
    return a.room != b.room && a.faces(b) ? a.slip_against(b).value_or(INT_MAX) : INT_MAX;
}

/// Of the exits that are not paired yet, those that fit `exit` best.
std::vector<std::size_t> best_fits(const RoomExit& exit, std::span<const RoomExit> exits) {
    std::vector<std::size_t> best;
    int least = INT_MAX - 1;
    for (std::size_t i = 0; i < exits.size(); ++i) {
        const int misfit = exits[i].is_paired ? INT_MAX : misfit_of(exit, exits[i]);
        if (misfit < least) best.clear();
        if (misfit <= least) best.push_back(i);
        least = std::min(least, misfit);
    }
    return best;
}

/// Pairs an exit with its only best fit, if that agrees and no other exit depends on it. Each pair leaves
/// the others fewer choices.
void pair_exits(std::vector<RoomExit>& exits) {
    for (bool has_paired = true; has_paired;) {
        has_paired = false;
        std::vector<int> claims(exits.size());
        for (RoomExit& exit : exits) {
            if (exit.is_paired) continue;
            exit.facing = best_fits(exit, exits);
            if (exit.facing.size() == 1) ++claims[exit.facing[0]];
        }
        for (std::size_t i = 0; i < exits.size(); ++i) {
            if (exits[i].is_paired || exits[i].facing.size() != 1) continue;
            const std::size_t partner = exits[i].facing[0];
            RoomExit& other = exits[partner];
            if (std::count(other.facing.begin(), other.facing.end(), i) == 0) continue;
            if (other.facing.size() > 1 && claims[partner] > 1) continue;
            other.facing = {i};
            exits[i].is_paired = other.is_paired = has_paired = true;
        }
    }
}

void add_gaps(const Bitmap& walls, std::size_t room, Sides one, std::vector<RoomExit>& exits) {
    const Rect edge = edge_of(walls.size(), one);
    const bool is_upright = one == side::left || one == side::right;
    Bitmap line = is_upright ? transposed(cropped(walls, edge)) : cropped(walls, edge);
    invert(line);
    for_each_run(line.row(0), [&](int begin, int end) {
        // An edge that is open up to a corner is likelier the end of the map.
        if (begin == 0 || end == line.width()) return;
        const Rect gap =
            is_upright ? Rect{edge.x, begin, 1, end - begin} : Rect{begin, edge.y, end - begin, 1};
        exits.push_back({{one, gap}, room});
    });
}

}  // namespace

std::vector<RoomExit> painted_exits(const Swatch& swatch, std::span<const InputFile> rooms) {
    std::vector<RoomExit> exits;
    for (const SwatchBlob& blob : swatch.blobs) {
        if (const auto exit = EdgeExit::at(blob.box, read_image_size(rooms[blob.first.image])))
            exits.push_back({*exit, blob.first.image});
    }
    pair_exits(exits);
    const auto facing =
        std::count_if(exits.begin(), exits.end(), [](const RoomExit& exit) { return !exit.facing.empty(); });
    if (facing * 2 < std::ssize(swatch.blobs)) exits.clear();
    return exits;
}

std::vector<RoomExit> gap_exits(const World& world) {
    std::vector<RoomExit> exits;
    for (std::size_t room = 0; room < world.maps().size(); ++room) {
        const auto level = world.level(room);
        for (const Sides one : side::each)
            add_gaps(level->walls(), room, one, exits);
    }
    const std::vector<RoomExit> all = exits;
    std::erase_if(exits, [&](const RoomExit& exit) { return best_fits(exit, all).empty(); });
    pair_exits(exits);
    return exits;
}

}  // namespace walkbake::init
