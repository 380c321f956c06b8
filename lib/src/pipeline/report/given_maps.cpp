#include "given_maps.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace walkbake::report {
namespace {

bool has_name_of_map(const std::string& path) {
    const std::string name = lower(path);
    return name.ends_with(".tmx") || name.ends_with(".tmj") || name.ends_with(".ldtk") ||
           name.ends_with(".level.json") || name.ends_with(".wbk");
}

/// Whether it tells of a whole play, which any map may have opened, shut or lengthened.
bool is_of_a_play(const Finding& finding) {
    const std::string& rule = finding.rule;
    const bool has_far_key = finding.detail<std::string>("key") && !finding.detail<Point>("key_at");
    return rule == "trap" || rule == "dead_end" || rule == "unreachable" || rule == "trace" || has_far_key ||
           finding.detail<double>("max_length");
}

/// Whether it tells of a goal or a map that no way leads to. Wherever the last wall stands, any map may have
/// held the door that led round it.
bool is_of_a_lost_way(const Finding& finding) {
    return finding.rule == "unvisited" ||
           (finding.rule == "reachable" && finding.detail<std::string>("from"));
}

}  // namespace

void warn_of_maps_outside(Session& session, const std::string& folder, const std::string& world) {
    std::set<std::string> read;
    for (const std::string& input : session.inputs())
        read.insert(canonical_path(input));
    for (const platform::FolderEntry& entry : platform::entries_of(folder)) {
        const bool is_source = has_name_of_map(entry.name) && extension_of(entry.name) != ".wbk";
        if (entry.is_folder || entry.name.starts_with('.') || !is_source) continue;
        const std::string path = path_beside(folder + "/", entry.name);
        if (read.contains(canonical_path(path))) continue;
        session.warn({path}, "this was not checked, as it is none of the maps of " + quote(world) +
                                 R"(; add it to the world's "maps", or check it by itself)");
    }
}

GivenMaps::GivenMaps(const World& world, std::span<const std::string> paths)
    : world_(world), is_given_(world.maps().size(), paths.empty()) {
    if (paths.empty()) return;
    std::vector<std::string> map_files;
    for (const MapSource& map : world.source().maps)
        map_files.push_back(canonical_path(map.files.front()));
    for (const std::string& path : paths)
        add(path, map_files);
}

void GivenMaps::add(const std::string& path, std::span<const std::string> map_files) {
    const std::string file = canonical_path(path);
    const std::string as_folder = platform::joined(file, "");
    bool is_found = false;
    for (std::size_t map = 0; map < map_files.size(); ++map)
        if (map_files[map] == file || map_files[map].starts_with(as_folder)) is_given_[map] = is_found = true;
    if (is_found) return;

    if (!platform::path_exists(path))
        throw Error({path}, "there is no such file or folder", "check the path");
    // A level file may build on it, or a Tiled world join it.
    const auto is_read = [&] {
        const std::vector<std::string> inputs = world_.session().inputs();
        return std::any_of(inputs.begin(), inputs.end(), [&](const std::string& input) {
            return file_name(input) == file_name(path) && canonical_path(input) == file;
        });
    };
    if (has_name_of_map(path) && !is_read())
        throw Error({path}, "this is none of the maps of " + quote(world_.source().file),
                    R"(add it to the world's "maps", or check it without that world)");
    is_given_.assign(is_given_.size(), true);
}

void GivenMaps::place_in_map(Rules& rules) const {
    if (std::count(is_given_.begin(), is_given_.end(), true) != 1) return;
    const auto map = std::find(is_given_.begin(), is_given_.end(), true) - is_given_.begin();
    for (Rule& rule : rules)
        for (std::vector<Mention>* places : {&rule.from, &rule.to})
            for (Mention& place : *places)
                if (place.text.find(':') == std::string::npos)
                    place.text.insert(0, world_.map(static_cast<std::size_t>(map)).prefix);
}

bool GivenMaps::is_named_by(const Finding& finding) const {
    for (const char* key : {"maps", "goals", "key", "to"}) {
        for (const std::string& name : finding.names(key)) {
            const auto map = world_.map_called(name.substr(0, name.find(':')));
            if (map && is_given_[*map]) return true;
        }
    }
    return false;
}

bool GivenMaps::is_led_to_by(const Finding& finding, std::size_t map) const {
    const std::vector<std::size_t>& links = world_.map(map).links_out;
    return std::any_of(links.begin(), links.end(), [&](std::size_t index) {
        const WorldLink& link = world_.links()[index];
        if (link.at != finding.at) return false;
        // The object that a pick does not find may have lain in any map.
        return link.to_map ? is_given_[*link.to_map] : link.is_by_pick;
    });
}

bool GivenMaps::may_have_caused(const Finding& finding, std::size_t map) const {
    if (is_of_a_play(finding) || is_of_a_lost_way(finding) || is_named_by(finding)) return true;
    return finding.rule == "link" && is_led_to_by(finding, map);
}

void GivenMaps::drop_others(std::span<CheckResult> results) const {
    std::size_t dropped = 0;
    for (std::size_t map = 0; map < is_given_.size(); ++map) {
        if (is_given_[map]) continue;
        dropped += std::erase_if(results[map].findings,
                                 [&](const Finding& finding) { return !may_have_caused(finding, map); });
        results[map].omitted = 0;
    }
    if (dropped > 0)
        world_.session().note(
            {world_.source().file},
            fmt::format("findings in other maps that are left out: {}; check this file to see them",
                        dropped));
}

}  // namespace walkbake::report
