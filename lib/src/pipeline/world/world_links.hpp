#pragma once

#include <walkbake/import/targets.hpp>
#include <walkbake/world/world.hpp>

namespace walkbake {

/// A link whose start has been found in its map, but whose destination has not been looked up.
struct LooseLink {
    WorldLink link;
    Mention to;
    std::shared_ptr<const TargetPick> to_pick = {};
    double within = 0;       ///< In the link's units.
    bool is_unread = false;  ///< See `LinkSpec`.
    int map_line = 0;        ///< Likewise.
    int point_line = 0;      ///< Likewise.
};

/// The links of a level's scene, or of its `.wbk`.
[[nodiscard]] std::vector<LooseLink> loose_links(const Level& level, std::size_t map);

/// Looks up where links lead, in a world whose maps have all been read.
class Linker {
public:
    Linker(const World& world, const TargetIndex& targets) : world_(world), targets_(targets) {}

    /// `home` is the map at hand for a start that is a place.
    void add(LooseLink loose, std::optional<std::size_t> home);
    /// One that the world's own file states.
    void add(const LinkSpec& spec);
    /// Sets the link's destination, or its fault, and returns where it lands.
    std::optional<WorldPoint> lead(WorldLink& link, const Mention& to, const TargetPick* pick);

    /// Call it after the last `add`, with the objects of each map, or null.
    void settle_landings(std::span<const std::shared_ptr<const LinkTargets>> objects);

    /// Those that were added.
    [[nodiscard]] std::vector<WorldLink>& links() { return links_; }

private:
    /// A link whose landing `settle_landings` may yet move.
    struct OpenLanding {
        std::size_t link = 0;
        std::vector<Point> choices;
        bool is_beside = false;
    };

    // The steps of `settle_landings`, in their order.
    void choose_nearest();
    void find_doorsteps(std::span<const std::shared_ptr<const LinkTargets>> objects);
    void step_beside();

    /// What `link` may land on, each within its map if `pick` is `beside`.
    [[nodiscard]] std::vector<TargetIndex::Target> targets_of(const WorldLink& link, TargetPick pick) const;
    void find_start(LooseLink& loose, std::optional<std::size_t> home) const;
    /// These give the landing, or else note the fault in `link`.
    [[nodiscard]] std::optional<WorldPoint> find_place(WorldLink& link, const Mention& to);
    [[nodiscard]] std::optional<WorldPoint> find_pick(WorldLink& link, const TargetPick& pick);
    /// The `level` that `pick` asks for, if there is none of that name.
    [[nodiscard]] std::optional<std::string> missing_map_of(const TargetPick& pick, std::size_t home) const;
    /// For a pick that matches nothing. If it leads from a node to a scene, that becomes the link's `to_map`.
    [[nodiscard]] std::string remedy_for(WorldLink& link, TargetPick pick) const;
    void note_missing_map(WorldLink& link, std::string_view name);
    /// The level of a joined map that `name` means, and that map. The link's own map comes first.
    [[nodiscard]] std::optional<std::pair<std::size_t, const MapPart*>> find_level(std::string_view name,
                                                                                   std::size_t home) const;

    const World& world_;
    std::vector<WorldLink> links_;
    std::vector<OpenLanding> open_landings_;
    const TargetIndex& targets_;
    // Many links may share one mistake.
    std::map<std::string, std::optional<std::string>, std::less<>> maps_meant_;
    std::map<std::pair<std::size_t, std::string>, std::string> missing_points_;
};

}  // namespace walkbake
