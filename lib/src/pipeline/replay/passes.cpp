#include "passes.hpp"

#include "expect.hpp"

#include <walkbake/collide/overlap.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/path/line.hpp>

#include <fmt/format.h>

namespace walkbake {

Passes::Passes(const Level& level, const Trace& trace) : trace_(trace) {
    if (trace.world == nullptr) alone_.emplace(level);
    for (const WorldLink& link : world().links()) {
        for (const Mention& need : link.needs) {
            for (const WorldPoint& site : sites_of(need, link.map).value_or(std::vector<WorldPoint>{})) {
                std::vector<Key>& keys = keys_[site.map];
                const auto is_same = [&site](const Key& key) { return key.site.is(site); };
                if (std::none_of(keys.begin(), keys.end(), is_same)) keys.push_back({site});
            }
        }
    }
}

std::optional<std::vector<WorldPoint>> Passes::sites_of(const Mention& need, std::size_t home) const {
    // A need that cannot be found matters only to a trace that takes its link, and then it is a failure.
    try {
        return world().find_namesakes(need, home);
    } catch (const Error&) {
        return std::nullopt;
    }
}

void Passes::visit(const Stage& stage, const Body& body, Point from, Point to) {
    const auto keys = keys_.find(stage.index());
    if (keys == keys_.end()) return;
    const Point first = stage.map().lattice().bit_at(from).index();
    const Point last = stage.map().lattice().bit_at(to).index();
    const Rect swept = hull(body.box_at(first), body.box_at(last));
    for (Key& key : keys->second) {
        const WorldPoint& site = key.site;
        const Patch patch = world().map(site.map).zone_of(site).area.patch();
        const Placed area{patch.mask, patch.at};
        if (key.is_reached || intersection(swept, area.rect()).empty()) continue;
        for (int step = 0; step <= line_steps(first, last) && !key.is_reached; ++step) {
            // With an anchor, its position may lie outside the body.
            const Point bit = line_point(first, last, step);
            key.is_reached = hits(area, bit) || collides(area, {body.mask(), body.box_at(bit).corner()});
        }
    }
}

bool Passes::is_reached(const std::string& need, std::size_t home) {
    const auto sites = sites_of({need}, home);
    return sites && std::all_of(sites->begin(), sites->end(), [this](const WorldPoint& site) {
               const std::vector<Key>& keys = keys_[site.map];
               return std::any_of(keys.begin(), keys.end(), [&site](const Key& key) {
                   return key.is_reached && key.site.at == site.at;
               });
           });
}

const std::vector<Link>& Passes::links_of(const Stage& stage) {
    const auto [known, is_new] = links_.try_emplace(stage.index());
    if (is_new) known->second = world().play().map(stage.index()).links;
    return known->second;
}

std::variant<Passes::Landing, std::string> Passes::follow(const Link& link, std::size_t home) {
    for (const std::string& need : link.needs)
        if (!is_reached(need, home)) return fmt::format("it needs {}, which nobody has reached", quote(need));
    const auto map = world().find_map(link.to_map);
    if (!map && alone_)
        return fmt::format("it leads to the map {}, so replay the whole world", quote(link.to_map));
    if (!map || !link.to) return std::string("its destination does not exist, as \"walkbake check\" tells");
    return Landing{*map, *link.to};
}

std::variant<Passes::Landing, std::string> Passes::take(const step::Take& take, const Stage& stage,
                                                        const Body& body, Point position) {
    std::vector<const Link*> meant;
    for (const Link& link : links_of(stage))
        if (take.link.empty() || link.name == take.link) meant.push_back(&link);
    if (meant.empty())
        for (const Link& link : links_of(stage))
            if (link.to_map == take.link) meant.push_back(&link);
    if (meant.empty())
        return std::string(take.link.empty() ? "this map has no links" : "this map has no such link");

    // The door that it stands in comes before a link that can be taken from anywhere.
    std::stable_partition(meant.begin(), meant.end(), [](const Link* link) { return !link->anywhere; });
    std::optional<std::string> refusal;
    for (const Link* link : meant) {
        if (!world().play().is_at_link({stage.index(), body, position}, link - links_of(stage).data()))
            continue;
        auto outcome = follow(*link, stage.index());
        if (std::holds_alternative<Landing>(outcome)) return outcome;
        if (!refusal) refusal = std::get<std::string>(std::move(outcome));
    }
    if (refusal) return *refusal;
    const auto is_nearer = [position](const Link* a, const Link* b) {
        return line_steps(position, a->at) < line_steps(position, b->at);
    };
    return "the nearest is at " +
           describe(stage.level(), (*std::min_element(meant.begin(), meant.end(), is_nearer))->at);
}

}  // namespace walkbake
