#include "../json_values.hpp"
#include "rpg_maker.hpp"

#include <walkbake/import/named_file.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

namespace walkbake::rpg_maker {
namespace {

std::optional<Json> read_if_there(Session& session, const std::string& neighbour, std::string_view name) {
    const std::vector<std::string> files = files_in_any_case(path_beside(neighbour, name));
    return files.empty() ? std::nullopt : std::optional(Json::parse(session.read_text(files.front())));
}

/// Calls `visit(id, record)` for each record of a table. The game looks them up by position.
template <class Visit>
void for_each_record(const std::optional<Json>& table, Visit visit) {
    int id = 0;
    for (const Json& record : table ? table->items() : std::vector<Json>()) {
        if (!record.is(Json::Kind::null)) visit(id, record);
        ++id;
    }
}

void read_system(const Json& system, Database& database) {
    if (const auto size = system.find("tileSize")) database.tile_size = size->integer(1, limits::body_side);
    database.title = text_of(system, "gameTitle");
    if (const int map = integer_of(system, "startMapId", 0); map > 0) {
        const std::string place = fmt::format("{}:{},{}", map_name(map), integer_of(system, "startX", 0),
                                              integer_of(system, "startY", 0));
        database.start = Mention{place, system.at("startMapId").place(), PointUnits::cells};
    }
}

Database read_database(Session& session, const std::string& file) {
    const auto tilesets = read_if_there(session, file, "Tilesets.json");
    if (!tilesets) {
        throw Error({file},
                    "there is no Tilesets.json beside this RPG Maker file, and only that says what blocks",
                    "give the map where it lies, in the project's data folder");
    }
    Database database;
    for_each_record(tilesets, [&](int id, const Json& tileset) {
        database.tile_flags[id] = tileset.at("flags").integers(0, INT32_MAX);
        database.tilesets.emplace(id, tileset);
    });
    for_each_record(read_if_there(session, file, "MapInfos.json"),
                    [&](int id, const Json& info) { database.map_titles[id] = text_of(info, "name"); });
    for_each_record(read_if_there(session, file, "CommonEvents.json"), [&](int id, const Json& event) {
        if (const auto list = event.find("list")) database.common_events.emplace(id, *list);
    });
    if (const auto system = read_if_there(session, file, "System.json")) read_system(*system, database);
    return database;
}

}  // namespace

std::string map_name(int number) {
    return fmt::format("Map{:03}", number);
}

std::optional<int> map_number(const std::string& file) {
    const std::string stem = lower(stem_of(file));
    const bool is_numbered =
        stem.starts_with("map") && stem.find_first_not_of("0123456789", 3) == std::string::npos;
    const auto number =
        is_numbered && extension_of(file) == ".json" ? parse_integer(stem.substr(3)) : std::nullopt;
    return number && *number <= INT32_MAX ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

std::optional<std::string> data_folder_in(const std::string& folder) {
    const std::string inside = folder.ends_with('/') ? folder : folder + "/";
    for (const char* place : {"data/", "www/data/", ""}) {
        for (const std::string& system : files_in_any_case(inside + place + "System.json")) {
            const auto is_beside = [&](const char* name) {
                return !files_in_any_case(path_beside(system, name)).empty();
            };
            if (is_beside("Tilesets.json") || is_beside("MapInfos.json")) return path_beside(system, ".");
        }
    }
    return std::nullopt;
}

std::vector<std::string> list_map_files(Session& session, const std::string& data_folder) {
    std::multimap<int, std::string> by_number;
    for (const std::string& path : session.list_folder(data_folder)) {
        if (const auto number = map_number(path)) by_number.emplace(*number, path);
    }
    if (by_number.empty())
        throw Error({data_folder}, "this RPG Maker project has no MapNNN.json", "save it once in RPG Maker");
    std::vector<std::string> files;
    for (const auto& [number, path] : by_number)
        files.push_back(path);
    return files;
}

const Database& database_beside(Session& session, SharedFiles& shared, const std::string& file) {
    return *shared.databases.get(path_beside(file, "."), [&] {
        return std::make_shared<const Database>(read_database(session, file));
    });
}

}  // namespace walkbake::rpg_maker
