#include "checker.hpp"

#include "shapes.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace walkbake::check {
namespace {

using SiteKey = std::tuple<std::size_t, int, int, std::string>;

SiteKey key_of(const WorldPoint& site) {
    return {site.map, site.at.x, site.at.y, site.name};
}

}  // namespace

std::vector<Entry> entries_of(const World& world, const Rules& more) {
    std::vector<Entry> entries;
    for (const Rule& rule : world.source().rules)
        entries.push_back({rule, std::nullopt});
    for (std::size_t map = 0; map < world.maps().size(); ++map)
        for (const Rule& rule : world.map(map).rules)
            entries.push_back({rule, map});
    for (const Rule& rule : more)
        entries.push_back({rule, !world.source().is_lone ? std::nullopt : std::optional<std::size_t>(0)});
    return entries;
}

Checker::Checker(const World& world, std::vector<Entry> entries)
    : views_(world), entries_(std::move(entries)), footholds_(world.maps().size()) {
    find_footholds();
}

void Checker::find_footholds() {
    std::set<std::tuple<std::size_t, int, int>> seen;
    const auto note = [&](std::size_t map, Point pixel) {
        if (seen.emplace(map, pixel.x, pixel.y).second) footholds_[map].push_back(pixel);
    };
    const auto note_all = [&](std::span<const Mention> mentions, std::optional<std::size_t> home) {
        for (const Mention& mention : mentions) {
            try {
                for (const WorldPoint& site : world().find_points(mention, home))
                    note(site.map, site.at);
            } catch (const Error&) {
                // The rule itself reports a bad name.
            }
        }
    };
    // Starts come first, so that a warning is told from where the player is.
    note_all(world().source().start, std::nullopt);
    for (const Entry& entry : entries_)
        note_all(entry.rule.from, entry.home);
    for (const WorldLink& link : world().links())
        if (link.landing) note(*link.to_map, *link.landing);
    for (const WorldMap& map : world().maps())
        for (const WorldPoint& point : map.points)
            note(point.map, point.at);
    for (const Entry& entry : entries_) {
        note_all(entry.rule.to, entry.home);
        note_all(entry.rule.at, entry.home);
    }
}

std::vector<bool> Checker::regions_in_play(std::size_t map, const Space& space) const {
    std::vector<bool> in_play(space.regions.count + 1);
    for (const Point foothold : footholds_[map])
        in_play[space.regions.at(foothold)] = true;
    in_play[no_region] = false;
    return in_play;
}

std::vector<const NamedBody*> Checker::bodies_of(const Rule& rule, std::optional<std::size_t> home) {
    const auto& maps = world().maps();
    const auto readable =
        std::find_if(maps.begin(), maps.end(), [](const WorldMap& map) { return !map.error; });
    const std::size_t map = home.value_or(readable == maps.end() ? 0 : readable - maps.begin());
    const std::shared_ptr<const Level> level = views_.of(map)->level;
    std::vector<const NamedBody*> bodies;
    for (const Mention& mention : rule.bodies) {
        if (mention.text == "*") {
            bodies = level->bodies();
            break;
        }
        bodies.push_back(&level->body(mention.text, mention.place));
    }
    if (bodies.empty()) bodies.push_back(&level->default_body());
    for (const NamedBody*& body : bodies) {
        const auto known = std::find(bodies_.begin(), bodies_.end(), *body);
        body = known == bodies_.end() ? &bodies_.emplace_back(*body) : &*known;
    }
    return bodies;
}

std::vector<WorldPoint> Checker::sites_of(std::span<const Mention> mentions,
                                          std::optional<std::size_t> home) const {
    if (mentions.empty()) return world().find_points({"*"}, home);
    std::vector<WorldPoint> sites;
    std::set<SiteKey> earlier;
    for (const Mention& mention : mentions) {
        const std::size_t first = sites.size();
        for (WorldPoint& site : world().find_points(mention, home))
            if (!earlier.contains(key_of(site))) sites.push_back(std::move(site));
        for (std::size_t i = first; i < sites.size(); ++i)
            earlier.insert(key_of(sites[i]));
    }
    return sites;
}

Outset Checker::outset_of(const Rule& rule, std::optional<std::size_t> home) const {
    if (rule.from.empty() && !world().source().is_lone) return {world().starts(), true};
    if (rule.from.empty())
        throw Error(rule.name.place, fmt::format("the rule {} has no \"from\"", quote(rule.name.text)),
                    "give the point where the body starts");
    Outset outset{sites_of(rule.from, home)};
    // With no start nothing could be tested, so the name is bad input after all.
    if (outset.sites.empty()) outset.sites.push_back(world().find_point(rule.from.front(), home));
    return outset;
}

std::vector<WorldPoint> Checker::goals_of(const Rule& rule, std::optional<std::size_t> home) const {
    std::vector<WorldPoint> goals = sites_of(rule.to, home);
    const auto is_all = [](const Mention& mention) {
        return mention.text.ends_with(":*") || mention.text == "*";
    };
    const bool lacks_optional = goals.empty() && !std::all_of(rule.to.begin(), rule.to.end(), is_all);
    const auto is_pattern = [](const Mention& mention) {
        return mention.text.find('*') != std::string::npos;
    };
    if (rule.to.empty() || std::any_of(rule.to.begin(), rule.to.end(), is_pattern)) {
        const std::vector<WorldPoint> starts = outset_of(rule, home).sites;
        std::erase_if(goals, [&](const WorldPoint& goal) {
            return std::any_of(starts.begin(), starts.end(),
                               [&](const WorldPoint& start) { return start.is(goal); });
        });
    }
    const bool has_optional = home && !world().map(*home).optional_points.empty();
    if (goals.empty() && !lacks_optional && !has_optional)
        throw Error(rule.name.place, fmt::format("the rule {} has no goal to test", quote(rule.name.text)),
                    R"(give it "to", or --to X,Y)");
    return goals;
}

WorldGraph& Checker::graph(const NamedBody& body, int margin) {
    return graphs_.try_emplace({&body, margin}, views_, body, margin).first->second;
}

Journey Checker::journey(const Task& task) {
    static_cast<void>(with_margin(task, task.body.body));
    Outset outset = outset_of(task.rule, task.home);
    const Range key_range{static_cast<double>(task.rule.within.value_or(0)), task.rule.units};
    return {views_, graph(task.body, task.margin()), task.body, task.margin(), key_range, std::move(outset)};
}

Journey Checker::whole_game(const NamedBody& body) {
    Outset outset{world().starts(), true};
    Range key_range;
    for (const auto& [rule, home] : entries_) {
        if (rule.name.text != "reachable" && rule.name.text != "link") continue;
        if (rule.within > key_range.amount) key_range = {static_cast<double>(*rule.within), rule.units};
        if (!world().source().is_lone || rule.from.empty()) continue;
        for (WorldPoint& start : outset_of(rule, home).sites)
            outset.sites.push_back(std::move(start));
    }
    return {views_, graph(body, 0), body, 0, key_range, std::move(outset)};
}

Body with_margin(const Task& task, const Body& body) {
    if (longer_side(body.size()) + task.margin() > limits::body_side)
        throw Error(task.rule.name.place,
                    fmt::format("the margin makes {} larger than {} pixels a side", task.body.name,
                                limits::body_side),
                    "use a smaller margin");
    return resized(body, task.margin());
}

std::string text_of(const Outset& outset) {
    std::string text;
    for (const WorldPoint& site : outset.sites)
        text += (text.empty() ? "" : " or ") + site.name;
    return text;
}

}  // namespace walkbake::check
