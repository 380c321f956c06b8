#pragma once

#include "stage.hpp"

#include <walkbake/world/world.hpp>

namespace walkbake {

/// The links that a replay's actors may take, and which of the places that those need have been reached.
/// A place counts for all once any actor's body has been over it.
class Passes {
public:
    /// `level` is the trace's only one, unless the trace has a world.
    Passes(const Level& level, const Trace& trace);

    [[nodiscard]] const World& world() const { return alone_ ? *alone_ : *trace_.world; }

    /// Notes that `body` has gone straight from one position to another.
    void visit(const Stage& stage, const Body& body, Point from, Point to);

    struct Landing {
        std::size_t map = 0;
        Point at;
    };
    /// Where the link that `take` means leads the body at `position`, or else why there is no such link.
    [[nodiscard]] std::variant<Landing, std::string> take(const step::Take& take, const Stage& stage,
                                                          const Body& body, Point position);

private:
    struct Key {
        WorldPoint site;
        bool is_reached = false;
    };

    /// The keys that `need`, of a link in the map `home`, stands for. Nothing if it names none here.
    [[nodiscard]] std::optional<std::vector<WorldPoint>> sites_of(const Mention& need,
                                                                  std::size_t home) const;
    [[nodiscard]] bool is_reached(const std::string& need, std::size_t home);
    [[nodiscard]] const std::vector<Link>& links_of(const Stage& stage);
    [[nodiscard]] std::variant<Landing, std::string> follow(const Link& link, std::size_t home);

    const Trace& trace_;
    std::optional<World> alone_;
    std::map<std::size_t, std::vector<Key>> keys_;  ///< By map.
    std::map<std::size_t, std::vector<Link>> links_;
};

}  // namespace walkbake
