#include "world_chart.hpp"

#include <walkbake/image/write.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace walkbake::report {
namespace {

using State = WorldChart::State;

State state_of(const CheckResult& result) {
    State state = result.errors.empty() ? State::sound : State::broken;
    for (const Finding& finding : result.findings) {
        if (finding.severity == Severity::error) return State::broken;
        if (finding.rule != "unvisited" && !finding.is_note) state = std::max(state, State::warned);
    }
    return state;
}

bool is_blamed(const WorldLink& link, const CheckResult& result) {
    return std::any_of(result.findings.begin(), result.findings.end(), [&](const Finding& finding) {
        const bool is_its = finding.at == link.at && finding.detail<std::string>("to") == link.to;
        return finding.severity == Severity::error && is_its;
    });
}

}  // namespace

WorldChart chart_of(const World& world, std::span<const CheckResult> results,
                    const std::vector<std::string>& visited) {
    WorldChart chart{fmt::format("{}: {}, of which {} can be reached, and {} links", world.source().name,
                                 counted(world.maps().size(), "map"), visited.size(), world.links().size()),
                     {},
                     {}};
    for (std::size_t i = 0; i < world.maps().size(); ++i) {
        const WorldMap& map = world.map(i);
        const bool is_cut_off = !std::binary_search(visited.begin(), visited.end(), map.name);
        chart.boxes.push_back({map.title.empty() ? map.name : map.name + " " + map.title,
                               state_of(results[i]), false, is_cut_off});
    }
    for (const WorldPoint& start : visited.empty() ? std::vector<WorldPoint>() : world.starts())
        chart.boxes[start.map].is_start = true;

    std::map<std::string, std::size_t> missing;
    std::map<std::pair<std::size_t, std::size_t>, State> arrows;
    for (const WorldLink& link : world.links()) {
        std::size_t to = link.to_map.value_or(link.map);
        if (link.fault == LinkFault::no_map) {
            const std::string name = link.to.substr(0, link.to.rfind(':'));
            const auto [known, is_new] = missing.emplace(name, chart.boxes.size());
            if (is_new) chart.boxes.push_back({name + "?", State::broken, false, false, true});
            to = known->second;
        }
        if (to == link.map) continue;
        State state = chart.boxes[link.map].is_cut_off ? State::cut_off : State::sound;
        if (link.fault != LinkFault::none || is_blamed(link, results[link.map])) state = State::broken;
        State& all = arrows.try_emplace({link.map, to}, state).first->second;
        all = std::max(all, state);
    }
    for (const auto& [ends, state] : arrows)
        chart.arrows.push_back({ends.first, ends.second, state});
    return chart;
}

void require_chart_format(const std::string& path) {
    if (extension_of(path) != ".png" && extension_of(path) != ".dot")
        throw Error({"--picture"}, quote(path) + " is not the name of a PNG",
                    "end it with .png, or with .dot for Graphviz");
}

void write_chart(Session& session, const std::string& path, const WorldChart& chart) {
    session.write(path, [&](Output& out) {
        if (extension_of(path) == ".dot") return write_dot(out, chart);
        write_png(out, world_picture(chart));
    });
}

}  // namespace walkbake::report
