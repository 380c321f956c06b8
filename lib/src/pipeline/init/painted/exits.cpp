// Exits on the edges of rooms, and which of them lead to each other.
#include "steps.hpp"

#include <walkbake/image/read.hpp>

#include <algorithm>
#include <climits>
#include <cstdlib>

namespace walkbake::init {
namespace {

Rect edge_of(Size room, Sides one) {
    if (one == side::left || one == side::right) return {one == side::left ? 0 : room.w - 1, 0, 1, room.h};
    return {0, one == side::up ? 0 : room.h - 1, room.w, 1};
}

/// In pixels, by how much the ends of two exits miss each other. `INT_MAX` unless they face each other and
/// that is little enough for a painter's slip.
int misfit_of(const RoomExit& a, const RoomExit& b) {
    if (a.room == b.room || a.side != side::opposite(b.side)) return INT_MAX;
    const auto span_of = [](const RoomExit& exit) {
        const bool is_upright = exit.side == side::left || exit.side == side::right;
        return is_upright ? std::pair(exit.box.y, exit.box.bottom())
                          : std::pair(exit.box.x, exit.box.right());
    };
    const auto [a_begin, a_end] = span_of(a);
    const auto [b_begin, b_end] = span_of(b);
    const int misfit = std::max(std::abs(a_begin - b_begin), std::abs(a_end - b_end));
    return misfit <= std::min(a_end - a_begin, b_end - b_begin) / 4 ? misfit : INT_MAX;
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
        exits.push_back(
            {room, one,
             is_upright ? Rect{edge.x, begin, 1, end - begin} : Rect{begin, edge.y, end - begin, 1}});
    });
}

}  // namespace

std::vector<RoomExit> painted_exits(const Swatch& swatch, std::span<const InputFile> rooms) {
    std::vector<RoomExit> exits;
    for (const SwatchBlob& blob : swatch.blobs) {
        const Size room = read_image_size(rooms[blob.first.image]);
        std::vector<Sides> touched;
        for (const Sides one : side::each)
            if (!intersection(blob.box, edge_of(room, one)).empty()) touched.push_back(one);
        if (touched.size() == 1) exits.push_back({blob.first.image, touched[0], blob.box});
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
