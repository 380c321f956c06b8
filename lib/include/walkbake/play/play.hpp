#pragma once

#include <walkbake/map/map.hpp>

namespace walkbake {

/// All that the rules of play need of one map.
struct PlayMap {
    std::string name;  ///< What links and keys call it.
    Lattice lattice;
    std::vector<NamedPoint> points = {};
    std::vector<Gate> gates = {};
    std::vector<Link> links = {};
    Radius key_reach = {};

    /// A copy of those parts, so `map` may go.
    [[nodiscard]] static PlayMap of(std::string name, const Map& map);
};

/// What a player has reached, opened and spent. It is plain data, to be copied, compared and saved.
struct PlayProgress {
    std::vector<std::uint32_t> words;

    friend bool operator==(const PlayProgress&, const PlayProgress&) = default;
};

/// A body in one of a game's maps.
struct Stance {
    std::size_t map = 0;
    Body body;
    Point at;  ///< A pixel.
};

/// What came of a walk or an arrival. Points, gates and links count within the stance's map.
struct PlayEvents {
    Point at;                              ///< Where he is: short of his aim if a gate or a link stopped him.
    std::vector<std::size_t> points = {};  ///< Those that he came onto, in order.
    /// The links that he came onto in the last step, and that fire on touch. One of them must take him, by
    /// default the first.
    std::vector<std::size_t> links = {};
    bool is_barred = false;      ///< A shut gate stopped him.
    bool gates_changed = false;  ///< A gate of some map may now bar him, or no longer does.
};

struct PlayRules;

/// The rules of a game's keys, gates and links, by which `check`, `path`, `replay` and the viewer play too.
/// It knows nothing of walls: a mover finds where the player gets to, and this says what comes of that.
/// Thread-safe, and cheap to copy.
class Play {
public:
    /// A key that none of `maps` has is never reached. Linear in their points, gates and links.
    explicit Play(std::vector<PlayMap> maps);

    [[nodiscard]] std::size_t map_count() const;
    [[nodiscard]] const PlayMap& map(std::size_t number) const;
    [[nodiscard]] std::optional<std::size_t> find_map(std::string_view name) const;

    /// Before anything is reached.
    [[nodiscard]] PlayProgress start() const;
    /// Whether `progress` is of a game with just these points, keys and locks. Ask this of what was saved:
    /// every other call takes it on trust.
    [[nodiscard]] bool accepts(const PlayProgress& progress) const;

    /// The player starts or lands there. He reaches what he is on, and no link fires.
    PlayEvents arrive(PlayProgress& progress, const Stance& stance) const;
    /// He goes on straight to `to`, bit by bit, or by one step across a wrapping edge. Linear in the steps
    /// times the points, gates and links that lie near the way.
    PlayEvents walk(PlayProgress& progress, const Stance& from, Point to) const;

    [[nodiscard]] bool has_reached(const PlayProgress& progress, std::size_t map, std::size_t point) const;
    [[nodiscard]] bool is_open(const PlayProgress& progress, std::size_t map, std::size_t gate) const;
    /// How many small keys he holds that fit that gate.
    [[nodiscard]] std::size_t keys_for(const PlayProgress& progress, std::size_t map, std::size_t gate) const;
    /// Whether that gate is a wall to him. It is not while he has a small key for it, nor while he is in it:
    /// a gate never shuts on the player.
    [[nodiscard]] bool bars(const PlayProgress& progress, const Stance& stance, std::size_t gate) const;
    /// Shuts just the gates of `map` that bar him, so that its movers and routes obey them. `map` is the one
    /// that the stance's was made of. Returns the box round the bits that changed.
    Rect set_gates(Map& map, const PlayProgress& progress, const Stance& stance) const;

    /// Whether he is where that link can be taken, whatever it needs.
    [[nodiscard]] bool is_at_link(const Stance& stance, std::size_t link) const;
    [[nodiscard]] bool meets_needs(const PlayProgress& progress, std::size_t map, std::size_t link) const;
    /// The links that he may take now, and that lead somewhere. Those that he stands at come before those
    /// that can be taken from anywhere.
    [[nodiscard]] std::vector<std::size_t> links_at(const PlayProgress& progress, const Stance& stance) const;

    /// For searches over every play.
    [[nodiscard]] const PlayRules& rules() const { return *rules_; }

private:
    std::shared_ptr<const PlayRules> rules_;
};

}  // namespace walkbake
