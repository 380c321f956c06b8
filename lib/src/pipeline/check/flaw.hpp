#pragma once

#include <walkbake/check/finding.hpp>
#include <walkbake/world/world.hpp>

#include <tuple>

namespace walkbake::check {

/// Tells whether two flaws come of one mistake.
struct CauseId {
    enum class Kind : std::uint8_t {
        wall,       ///< At a pixel of a map.
        misfit,     ///< Likewise.
        speck,      ///< Likewise.
        ledge,      ///< Likewise, by its first cell.
        shadows,    ///< All of a map's.
        link,       ///< Broken, or sealed for the body.
        landing,    ///< A link's, which is blocked.
        link_bars,  ///< A link that fires on touch.
        lock,
        never,      ///< What a game's story never brings about. `body` is its key.
        unlinked,   ///< A group of maps, by its first.
        unvisited,  ///< Likewise.
    };

    Kind kind = Kind::wall;
    std::size_t number = 0;  ///< Of the map, link or lock.
    std::string body = {};   ///< Empty if it is so for all.
    int x = 0;
    int y = 0;

    friend bool operator<(const CauseId& a, const CauseId& b) {
        return std::tie(a.kind, a.number, a.body, a.x, a.y) < std::tie(b.kind, b.number, b.body, b.x, b.y);
    }
};

/// A finding as its rule returns it, with what `merge_into` needs to tell each mistake just once.
struct Flaw {
    Finding finding;
    std::size_t map = 0;
    /// Flaws that share this are one mistake that was met twice, as by two rules.
    std::optional<CauseId> identity = {};
    /// Flaws whose first of these is the same are told as one, by a flaw that `is_cause` if one has it.
    std::vector<CauseId> causes = {};
    bool is_cause = false;  ///< Others may be told as part of this one, but it is never part of another.
    /// It is told as part of a flaw that `is_cause` and has one of these, and else on its own.
    std::vector<CauseId> may_come_of = {};
    std::vector<std::string> goals = {};  ///< What is lost by it.
    std::vector<std::string> maps = {};   ///< Likewise.
    /// The rule that cannot hold because of this, if that is another than the finding's own.
    std::string on_behalf_of = {};
    bool fails_if_was_reached = false;  ///< It is an error if the baseline saw its map reached.
    /// It is left out if an earlier finding for its body blames a gap in here.
    std::optional<Rect> gives_way_in = {};
    /// Why it may trouble no player, as a clause. It is then at most a warning.
    std::string doubt = {};
};

using Flaws = std::vector<Flaw>;

/// One at the pixel `at`, whose close-up shows the ground round it.
[[nodiscard]] Flaw flaw_at(const WorldMap& map, std::size_t index, const NamedBody& body, Point at,
                           std::string message);

/// Has pictures draw `body` at `position`. Under tile movement, that is its cell.
void show_body(Finding& finding, const WorldMap& map, const Body& body, Bit position);

/// Adds the details that say how firm a habit is: of `cases` like this one, `kept` follow it.
void add_habit(Finding& finding, std::int64_t kept, std::int64_t cases);

/// Whether the middle of `area` lies in one of the rule's `except`.
[[nodiscard]] bool is_excepted(const Rule& rule, const WorldMap& map, Rect area);
/// Whether one of `flaws` is at a pixel of `area`.
[[nodiscard]] bool has_flaw_in(const Flaws& flaws, Rect area);

}  // namespace walkbake::check
