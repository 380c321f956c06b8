// Puts into words what a game's story never brings about, and what may yet do so.
#include "wording.hpp"

#include <fmt/format.h>

namespace walkbake::check {

void doubt_by(Flaw& flaw, const std::string& what) {
    if (flaw.doubt.empty() && !what.empty()) flaw.doubt = what + " might explain that";
}

void doubt_by_map(Flaw& flaw, const WorldMap& map) {
    if (map.story) doubt_by(flaw, map.story->doubt);
}

void add_unmet(Flaw& flaw, const WorldGraph& graph, const Unmet& unmet, std::string_view lead) {
    const World& world = graph.world();
    std::string& text = flaw.finding.message;
    std::vector<std::string> needs;
    text += lead;
    for (const auto& [key, need, source] : unmet.chain) {
        text += needs.empty() ? "" : " only with ";
        text += needs.emplace_back(key.substr(story_key_prefix.size()));
        if (source == nullptr) {
            text += unmet.is_circle                            ? ", so each waits for the other"
                    : need != nullptr && need->sources.empty() ? ", which " + need->lack
                                                               : ", which no play brings about";
            continue;
        }
        const WorldMap& map = world.map(*world.map_called(source->map));
        const bool is_common = source->cells.empty() && source->place.file != map.file;
        text += fmt::format(", which {}{} {}", source->label,
                            is_common ? "" : " at " + map.text_of(source->at) + in_map(map), need->verb);
    }
    flaw.finding.details.push_back({"needs", needs});
    flaw.causes = {{CauseId::Kind::never, 0, unmet.chain.back().key}};
    if (unmet.source_cause) {
        const Flaw why = flaw_of(graph, *unmet.source_cause);
        text += ", but no play gets there: " + why.finding.message;
        flaw.causes = why.causes;
    } else if (unmet.chain.back().source != nullptr) {
        text += ", but no play runs that";
    }
    if (unmet.story != nullptr) doubt_by(flaw, unmet.story->script);
}

}  // namespace walkbake::check
