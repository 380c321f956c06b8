#pragma once

#include "entries.hpp"
#include "tally.hpp"

#include <walkbake/import/fill_in.hpp>

#include <set>

namespace walkbake {

/// What the picks of one map need to know of the others in its run.
struct PickScope {
    MatchTally& tally;
    bool is_alone = true;  ///< The run has no other map.
    /// Set in a world: the places of the objects that a pick means in any map, written in those units
    /// and as their editor counts.
    std::function<std::vector<std::string>(const TargetPick&, PointUnits)> find_in_world = {};

    bool is_sample = true;    ///< One of the few maps of the run from which costly hints are drawn.
    bool lacks_maps = false;  ///< The terrain rules were written for more maps than the run has.
    const std::map<std::string, Mention>* aliases = nullptr;  ///< As `WorldSource::aliases`.

    [[nodiscard]] bool is_world() const { return static_cast<bool>(find_in_world); }
    /// For something written at `place` that the map in `file` has nothing for. A config may be meant for
    /// other maps as well, but a level's or a world's own file is meant for these.
    [[nodiscard]] Miss::Weight weight_of_miss(const Place& place, const std::string& file) const {
        return place.file == file || is_world() ? Miss::Weight::doubt : Miss::Weight::warning;
    }
};

/// Makes points, gates and links of one map's objects. A name that the scene already has keeps its meaning.
class Picker {
public:
    Picker(Session& session, const PickScope& scope, std::span<const MapObject> objects, Scene& scene);

    void add_points(const PointPick& pick);
    void add_named_objects();
    void add_gates(const GatePick& pick);
    void add_links(std::span<const LinkEntry> entries);
    /// In place of all those, for a map of a kind that has no objects.
    void add_without_objects(const Picks& picks);

private:
    struct Found {
        const MapObject* object;
        Match match;
    };

    [[nodiscard]] std::vector<Found> find(const Pick& pick) const;
    void require_one(const std::vector<Found>& found, const Pick& pick, const std::string& what) const;
    [[nodiscard]] Error no_match(const Pick& pick, const std::string& what, bool in_this_map) const;
    /// Enters in the tally whether `pick` matched here.
    void count(const Pick& pick, bool matched, const std::string& what);

    [[nodiscard]] PointSpec point_spec(const std::string& name, const MapObject& object, const Pick& pick);
    void add_point(const std::string& name, const MapObject& object, const Pick& pick);
    /// The name of a point that is `object` and nothing else; it adds one if need be.
    std::string point_for(const MapObject& object, const Pick& pick);
    /// The places that `reference` means for the gate or link of `owner`. `what` names that in errors.
    std::vector<Mention> keys_for(const Reference& reference, const Found& owner, PointUnits units,
                                  const std::string& what);
    /// `pick` as filled in from `match`. A `level` may be an alias.
    [[nodiscard]] TargetPick target_of(const Pick& pick, const Match& match) const;
    /// Set if `object` fills in the position of the place `text`.
    [[nodiscard]] std::optional<EditorFrame> frame_for(std::string_view text, const MapObject& object) const;
    /// Throws once the areas together are larger than any map.
    [[nodiscard]] std::optional<Area> area_of(const MapObject& object, const Pick& pick);
    /// Likewise, with the box round an object that covers no pixel of the map.
    [[nodiscard]] Area area_or_box(const MapObject& object, const Pick& pick);

    [[nodiscard]] std::optional<Area> area_of_figures(std::vector<Figure> figures, const MapObject& object,
                                                      const Pick& pick);
    /// `reach` counts in pixels.
    void charge_area(Rect reach, const Pick& pick);

    // For the nodes of a Godot scene.
    void add_named_nodes();
    void start_at_node(LinkSpec& link, const LinkEntry& entry, const MapObject& object);
    void lead_node_to(LinkSpec& link, const Mention& to, const Found& found);
    static void note_field_lines(LinkSpec& link, const Pick& to, const MapObject& object);

    /// All but its destination and its needs.
    [[nodiscard]] LinkSpec link_from(const LinkEntry& entry, const Found& found);
    void add_link(const LinkEntry& entry, const Found& found);
    /// Adds those of the first entry that matches, and marks in `matched` all that do.
    void add_links_of(const MapObject& object, std::span<const LinkEntry> entries,
                      std::vector<bool>& matched);
    void add_written_link(const LinkEntry& entry);

    Session& session_;
    const PickScope& scope_;
    std::span<const MapObject> objects_;
    Scene& scene_;
    std::map<std::string, int> uses_;  ///< How many points have each name.
    std::multimap<const MapObject*, NamedPoint> points_;
    std::map<std::string, Point, std::less<>> level_zeros_;  ///< In a joined map, by `LayerInfo::level`.
    std::int64_t area_bits_ = 0;
};

/// The link of an entry with a `from` or a `rect`, which is still in its own units.
[[nodiscard]] LinkSpec written_link(const LinkEntry& entry);

}  // namespace walkbake
