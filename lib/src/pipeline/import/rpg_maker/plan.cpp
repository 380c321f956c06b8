// Turns what has come of a game's events into walls, gates and links.
#include "../picks/footprint.hpp"
#include "game.hpp"
#include "labels.hpp"
#include "rpg_maker.hpp"

#include <fmt/format.h>

#include <utility>

namespace walkbake::rpg_maker {
namespace {

constexpr std::array<const char*, vehicle_count> vehicle_names{"", "boat", "ship", "airship"};

/// Marks the cells between which and `first` one can walk to and fro.
void mark_part(const Stage& stage, Cell first, std::vector<bool>& is_marked) {
    const auto is_plain = [&](Cell cell) {
        return !stage.ground_at(cell).is_occupied && !stage.always_fires(cell);
    };
    is_marked[stage.map.index_of(first)] = true;
    for (std::vector<Cell> left(is_plain(first) ? 1 : 0, first); !left.empty();) {
        const Cell cell = left.back();
        left.pop_back();
        for (const Sides one : side::each) {
            const Cell next = stage.map.tiling.beyond(cell, one);
            if (!stage.is_open(Vehicle::none, cell, one) || is_marked[stage.map.index_of(next)] ||
                !stage.is_open(Vehicle::none, next, side::opposite(one)) || !is_plain(next))
                continue;
            is_marked[stage.map.index_of(next)] = true;
            left.push_back(next);
        }
    }
}

class Planner {
public:
    Planner(GameState& state, const Record& record, bool is_played)
        : state_(state), record_(record), labels_(state, record), is_played_(is_played) {}

    std::map<int, MapPlan> run() {
        for (auto& [number, stage] : state_.stages)
            add_ground(stage);
        for (const auto& [trip, facts] : record_.trips)
            if (!is_needless(trip)) add_trip(trip, facts);
        for (std::size_t vehicle = 1; vehicle < vehicle_count; ++vehicle)
            add_landings(record_.voyages[vehicle], vehicle_names[vehicle]);

        add_opening();

        story_->script = labels_.of_script(state_.script);
        story_->leap = state_.leap == state_.script ? story_->script : labels_.of_unknown_move(state_.leap);
        if (is_played_) find_missed_ending();
        for (auto& [number, own] : stories_)
            plans_[number].story = std::make_shared<const MapStory>(std::move(own));
        return std::move(plans_);
    }

private:
    void find_missed_ending() {
        for (const auto& [autorun, map] : record_.endless) {
            const Condition ends{{Fact::Kind::autorun_end, 0, autorun.map, autorun.id}};
            if (!labels_.has_source(ends)) continue;
            story_->missed_ending = labels_.key_for(ends, *story_);
            story_->has_finish = false;  // Another would not help a player who hangs.
            return;
        }
        if (const Condition title{{Fact::Kind::title}};
            !record_.returns_to_title && labels_.has_source(title))
            story_->missed_ending = labels_.key_for(title, *story_);
    }

    void add_ground(Stage& stage) {
        const GameMap& map = stage.map;
        const Tracks& tracks = record_.tracks.at(map.number);
        MapPlan& plan = plans_[map.number];
        MapStory& story = stories_[map.number] = {story_, stage.is_shown && !tracks.is_walked()};
        story.doubt =
            stage.script ? labels_.of_script(stage.script) : labels_.of_unknown_move(stage.unknown_move);
        plan.sides.reserve(map.area());
        for (int y = 0; y < map.tiling.cells.h; ++y)
            for (int x = 0; x < map.tiling.cells.w; ++x)
                plan.sides.push_back(stage.ground_at({x, y}).passage & side::all);
        for (std::size_t event = 0; event < map.events.size(); ++event)
            for (const Cell cell : stage.events[event].cells)
                if (stage.events_at(cell).front() == event) add_obstacle(stage, cell);

        story.ends_anywhere = tracks.ends_anywhere;
        for (const Spot spot : tracks.endings) {
            const Cell cell = spot.cell();
            if (!map.tiling.contains(cell)) continue;
            story.endings.push_back(cell);
            story.perches.push_back(cell);
            if (tracks.is_walked(map.index_of(cell))) continue;
            plan.last_steps.push_back(cell);
            for (const std::size_t event : stage.events_at(cell))
                if (map.events[event].acts_on(Page::Start::step))
                    story.obstacles.emplace_back(cell, labels_.of({map.number, map.events[event].id}) +
                                                           ", which ends the game,");
        }
        story_->has_finish = story_->has_finish || story.ends_anywhere || !story.endings.empty();
    }

    /// The conditions under which `event` would be otherwise, each with the page that it would then have.
    [[nodiscard]] std::vector<std::pair<Condition, std::optional<std::size_t>>>
    changes_of(const Stage& stage, std::size_t event) const {
        const Event& own = stage.map.events[event];
        std::vector<std::pair<Condition, std::optional<std::size_t>>> changes;
        for (std::size_t page = 0; page < own.pages.size(); ++page)
            if (const auto unmet = unmet_condition(own.pages[page], state_.facts))
                changes.emplace_back(*unmet, page);
        if (const Condition gone{{Fact::Kind::event_gone, 0, stage.map.number, own.id}};
            labels_.has_source(gone))
            changes.emplace_back(gone, std::nullopt);
        // The first is the one that a finding tells of.
        std::stable_partition(changes.begin(), changes.end(),
                              [this](const auto& change) { return labels_.has_source(change.first); });
        return changes;
    }

    /// A cell that events keep shut is a gate if something would open it, and else a wall.
    void add_obstacle(Stage& stage, Cell cell) {
        const auto is_shut = [](Stage::Ground ground) {
            return ground.is_occupied || (ground.passage & side::all) == 0;
        };
        const Stage::Ground ground = stage.ground_at(cell);
        if (!is_shut(ground)) return;
        const int map = stage.map.number;
        MapPlan& plan = plans_[map];
        MapStory& story = stories_[map];
        if ((ground.passage & side::all) != 0) story.perches.push_back(cell);
        GateSpec gate{"", stage.map.tiling.rect_of(cell), {}};
        gate.any = true;
        std::optional<Doer> obstacle;
        for (const std::size_t event : stage.events_at(cell)) {
            const Doer doer{map, stage.map.events[event].id};
            if (!obstacle && !is_shut(stage.ground_if(cell, event, std::nullopt))) obstacle = doer;
            for (const auto& [condition, page] : changes_of(stage, event)) {
                const Stage::Ground opened = stage.ground_if(cell, event, page);
                if (is_shut(opened)) continue;
                plan.sides[stage.map.index_of(cell)] |= opened.passage & side::all;
                if (gate.opened_by.empty()) gate.name = labels_.of(doer);
                if (gate.opened_by.empty()) gate.place = labels_.place_of(doer);
                gate.opened_by.push_back(labels_.key_for(condition, *story_));
            }
        }
        if (!gate.opened_by.empty()) {
            if (is_played_) plan.gates.push_back(std::move(gate));
            return;
        }
        if (ground.is_occupied) plan.walls.push_back(cell);
        if (obstacle) story.obstacles.emplace_back(cell, labels_.of(*obstacle));
    }

    /// One that is barred tells nothing if the same event also leads there freely.
    [[nodiscard]] bool is_needless(Trip trip) const {
        if (!std::exchange(trip.is_barred, false)) return false;
        trip.unmet = {};
        return record_.trips.contains(trip);
    }

    LinkSpec& add_link(const std::string& name, Spot at, std::span<const Cell> from, Spot to, Place place) {
        const GameMap& map = state_.stages.at(at.map).map;
        if (place.file.empty()) place = {map.tileset_place.file};
        const Cell cell{std::clamp(at.x, 0, map.tiling.cells.w - 1),
                        std::clamp(at.y, 0, map.tiling.cells.h - 1)};
        const Patch cells = patch_of(from.empty() ? std::span(&cell, 1) : from);
        LinkSpec& link = plans_[at.map].links.emplace_back(LinkSpec{
            name, area_of_cells(cells, map.tiling.rect_of({0, 0}), place), map.tiling.centre_of(cell)});
        link.to = mention_of(to, place);
        link.units = PointUnits::cells;
        link.anywhere = from.empty();
        link.place = std::move(place);
        return link;
    }

    void add_trip(const Trip& trip, const TripFacts& facts) {
        const auto vehicle = static_cast<std::size_t>(trip.onto);
        const bool is_boarding = trip.by == Trip::By::boarding;
        Spot at = is_boarding ? Spot::at(trip.at.map, facts.from.front()) : trip.at;
        std::vector<Cell> from = facts.from;
        if (trip.by == Trip::By::opening) {
            at = record_.start.value_or(at);
            from = {at.cell()};
        }
        const Stage& stage = state_.stages.at(at.map);
        if (!from.empty() && !stage.map.tiling.contains(from.front())) return;
        const Spot to = trip.onto == Vehicle::none ? trip.to : *record_.voyages[vehicle].hub;
        LinkSpec& link = add_link(is_boarding ? vehicle_names[vehicle] : labels_.name_of(trip.doer), at, from,
                                  to, is_boarding ? Place{} : labels_.place_of(trip.doer));
        if (trip.is_barred) link.needs = {{labels_.key_for(trip.unmet, *story_), link.place}};

        const Tracks& tracks = record_.tracks.at(at.map);
        const bool is_set_off = trip.by == Trip::By::choice || trip.by == Trip::By::step;
        const auto event = stage.map.find_event(trip.doer.id);
        StoryLink story{is_boarding ? std::string("the ") + vehicle_names[vehicle] : labels_.of(trip.doer)};
        story.is_guess = facts.is_guess || trip.onto != Vehicle::none;
        story.is_door =
            is_set_off && facts.transfers == 1 && trip.onto == Vehicle::none && !facts.is_supposed;
        story.may_be_sealed =
            is_set_off && facts.is_supposed && facts.transfers > 0 && !tracks.met.contains(*event);
        if (trip.by == Trip::By::step && !trip.is_barred && is_forced(stage, at.cell(), facts)) {
            link.trigger = Trigger::touch;
            story.fires_until = key_to_pass(stage, at.cell());
        }
        link.story = std::make_shared<const StoryLink>(std::move(story));

        if (facts.is_supposed || is_boarding) return;
        MapStory& own = stories_[at.map];
        own.perches.insert(own.perches.end(), from.begin(), from.end());
        own.is_all_perches = own.is_all_perches || (from.empty() && trip.doer.map == at.map);
    }

    [[nodiscard]] bool is_forced(const Stage& stage, Cell cell, const TripFacts& facts) const {
        if (!stage.always_fires(cell)) return false;
        if (!facts.is_supposed)
            return !record_.tracks.at(stage.map.number).stepped_onto.contains(stage.map.index_of(cell));
        const auto always_moves = [](const Page& page) {
            return has_command<command::Transfer>(page.script) && !has_command<command::Branch>(page.script);
        };
        const std::span<const std::size_t> events = stage.events_at(cell);
        return std::any_of(events.begin(), events.end(),
                           [&](std::size_t event) { return stage.always(event, always_moves); });
    }

    [[nodiscard]] std::string key_to_pass(const Stage& stage, Cell cell) {
        const std::map<std::size_t, Condition>& known = record_.tracks.at(stage.map.number).fires_until;
        if (const auto until = known.find(stage.map.index_of(cell)); until != known.end())
            return labels_.key_for(until->second, *story_);
        for (const std::size_t event : stage.events_at(cell)) {
            for (const auto& [condition, page] : changes_of(stage, event)) {
                const Page* own = page ? &stage.map.events[event].pages[*page] : nullptr;
                if (own == nullptr ||
                    (!own->blocks && (own->start != Page::Start::step || own->script.empty())))
                    return labels_.key_for(condition, *story_);
            }
        }
        return "";
    }

    /// Play starts after the first cutscene, but a route may be asked for from the editor's starting
    /// position.
    void add_opening() {
        const std::optional<Spot> first = state_.database.start;
        if (!first || !record_.start || first == record_.start) return;
        const GameMap& map = state_.stages.at(first->map).map;
        const Cell cell = first->cell();
        if (!map.tiling.contains(cell) || record_.tracks.at(first->map).is_walked(map.index_of(cell))) return;
        add_link("opening", *first, {&cell, 1}, *record_.start, {}).story =
            std::make_shared<const StoryLink>(StoryLink{.label = "the opening", .is_guess = true});
    }

    /// A link from the hub to each part of a map in which he can get off.
    void add_landings(const Voyage& voyage, const std::string& name) {
        std::map<int, std::vector<bool>> is_linked;
        std::set<Spot> elsewhere;
        for (const Spot spot : voyage.landings) {
            const Stage* stage = state_.stage_of(spot.map);
            if (stage != nullptr && stage->map.tiling.contains(spot.cell())) {
                std::vector<bool>& marks = is_linked.try_emplace(spot.map, stage->map.area()).first->second;
                if (marks[stage->map.index_of(spot.cell())]) continue;
                mark_part(*stage, spot.cell(), marks);
            } else if (!elsewhere.insert(spot).second) {
                continue;
            }
            const Cell hub = voyage.hub->cell();
            if (spot == voyage.hub || !state_.stages.at(voyage.hub->map).map.tiling.contains(hub)) continue;
            add_link(name, *voyage.hub, {&hub, 1}, spot, {}).story =
                std::make_shared<const StoryLink>(StoryLink{.label = "the " + name, .is_guess = true});
            stories_[voyage.hub->map].perches.push_back(hub);
        }
    }

    GameState& state_;
    const Record& record_;
    Labels labels_;
    bool is_played_;
    std::shared_ptr<Story> story_ = std::make_shared<Story>();
    std::map<int, MapPlan> plans_;
    std::map<int, MapStory> stories_;
};

}  // namespace

Mention mention_of(Spot spot, const Place& place) {
    return {fmt::format("{}:{},{}", map_name(spot.map), spot.x, spot.y), place, PointUnits::cells};
}

Patch patch_of(std::span<const Cell> cells) {
    Rect box;
    for (const Cell cell : cells)
        box = hull(box, {cell.x, cell.y, 1, 1});
    Patch patch{Mask{Bitmap(box.size())}, box.corner()};
    for (const Cell cell : cells)
        patch.mask.solid.set(cell.x - box.x, cell.y - box.y);
    return patch;
}

std::map<int, MapPlan> plan_maps(GameState& state, const Record& record, bool is_played) {
    return Planner(state, record, is_played).run();
}

}  // namespace walkbake::rpg_maker
