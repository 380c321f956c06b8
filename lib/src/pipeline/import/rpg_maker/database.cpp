#include "../json_values.hpp"
#include "commands.hpp"
#include "project.hpp"
#include "rpg_maker.hpp"

#include <walkbake/import/named_file.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

#include <fmt/format.h>

#include <utility>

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

std::optional<Spot> start_in(const Json& owner) {
    const Spot spot{integer_of(owner, "startMapId", 0), integer_of(owner, "startX", 0),
                    integer_of(owner, "startY", 0)};
    return spot.map > 0 ? std::optional(spot) : std::nullopt;
}

void read_system(const Json& system, Database& database) {
    if (const auto size = system.find("tileSize")) database.tile_size = size->integer(1, limits::body_side);
    database.start = start_in(system);
    if (database.start) database.start_place = system.at("startMapId").place();
    if (const auto party = system.find("partyMembers"))
        for (const std::int64_t actor : party->integers(0, INT32_MAX, 0))
            database.party.push_back(static_cast<int>(actor));
    for (const auto& [key, vehicle] :
         {std::pair("boat", Vehicle::boat), {"ship", Vehicle::ship}, {"airship", Vehicle::airship}})
        if (const auto written = system.find(key); written && start_in(*written))
            database.vehicles.emplace_back(vehicle, *start_in(*written));
    for (const auto& [key, kind] :
         {std::pair("switches", Fact::Kind::game_switch), {"variables", Fact::Kind::variable}})
        for_each_record(system.find(key), [&, kind = kind](int id, const Json& name) {
            if (std::string text = scalar_text(name); !text.empty())
                database.names[{kind, id}] = std::move(text);
        });
}

CommonEvent read_common_event(const Json& written) {
    const auto list = written.find("list");
    CommonEvent event{text_of(written, "name"), list ? read_script(*list) : Script(), written.place()};
    const Condition is_on{{Fact::Kind::game_switch, integer_of(written, "switchId", 0)}};
    const int trigger = integer_of(written, "trigger", 0);
    if (trigger == 1) event.autorun = is_on;
    if (trigger == 2) event.parallel = is_on;
    return event;
}

/// Those that an item or a skill calls.
std::vector<CommonEvent*> events_called_by(const Json& usable, Database& database) {
    constexpr int calls_common_event = 44;
    std::vector<CommonEvent*> events;
    for (const Json& effect : items_of(usable, "effects")) {
        if (integer_of(effect, "code", 0) != calls_common_event) continue;
        const auto event = database.common_events.find(integer_of(effect, "dataId", 0));
        if (event != database.common_events.end()) events.push_back(&event->second);
    }
    return events;
}

/// By enemy, the items that it may drop.
std::map<int, Script> read_drops(const std::optional<Json>& enemies) {
    std::map<int, Script> drops;
    for_each_record(enemies, [&](int id, const Json& enemy) {
        for (const Json& drop : items_of(enemy, "dropItems")) {
            const Fact item{Fact::Kind::item, integer_of(drop, "dataId", 0)};
            if (integer_of(drop, "kind", 0) == 1)
                drops[id].emplace_back(command::Assign{item, item.id, {.values = {0, unbounded}}});
        }
    });
    return drops;
}

Script read_troop(const Json& troop, const std::map<int, Script>& drops) {
    Script script;
    for (const Json& page : items_of(troop, "pages"))
        append_optional(script, read_script(page.at("list")));
    for (const Json& member : items_of(troop, "members"))
        if (const auto own = drops.find(integer_of(member, "enemyId", 0)); own != drops.end())
            script.insert(script.end(), own->second.begin(), own->second.end());
    return script;
}

bool is_local(const Command& each, const Database& database) {
    if (const auto* call = std::get_if<Call>(&each)) {
        const auto called = database.common_events.find(call->id);
        return !call->is_battle && called != database.common_events.end() && called->second.is_local;
    }
    if (const auto* assign = std::get_if<command::Assign>(&each)) {
        const auto is_set_off = [&](int id) {
            return database.common_events.at(id).autorun->fact == assign->first;
        };
        return assign->operand.of == command::Operand::Of::map ||
               std::any_of(database.autoruns.begin(), database.autoruns.end(), is_set_off);
    }
    if (const auto* opaque = std::get_if<command::Opaque>(&each)) return opaque->may_transfer;
    return !std::holds_alternative<command::Branch>(each) && !std::holds_alternative<command::Jump>(each) &&
           !std::holds_alternative<command::Finish>(each);
}

void find_local_events(Database& database) {
    for (bool has_found = true; std::exchange(has_found, false);)
        for (auto& [id, event] : database.common_events)
            if (!event.is_local && std::any_of(event.script.begin(), event.script.end(),
                                               [&](const Command& each) { return is_local(each, database); }))
                event.is_local = has_found = true;
}

/// Yanfly's Region Restrictions is how many games open a cave's mouth or a secret way. `plugins.js` is a list
/// in JSON within one statement.
std::vector<int> read_open_regions(Session& session, const std::string& neighbour) {
    constexpr std::string_view region_plugin = "YEP_RegionRestrictions";
    const std::vector<std::string> files = files_in_any_case(path_beside(neighbour, "../js/plugins.js"));
    if (files.empty()) return {};
    std::string list = session.read_text(files.front()).content;
    const std::size_t first = list.find('[');
    const std::size_t last = list.rfind(']');
    if (first >= last || last == std::string::npos || list.find(region_plugin) == std::string::npos)
        return {};
    list.resize(last + 1);
    std::replace_if(
        list.begin(), list.begin() + static_cast<std::ptrdiff_t>(first),
        [](char letter) { return letter != '\n'; }, ' ');
    std::vector<int> regions;
    for (const Json& plugin : Json::parse({files.front(), std::move(list)}).items()) {
        if (text_of(plugin, "name") != region_plugin || !is_true(plugin, "status")) continue;
        const Json parameters = plugin.at("parameters");
        const std::string allowed =
            text_of(parameters, "Player Allow") + ' ' + text_of(parameters, "All Allow");
        for (const std::string_view word : split(allowed, " "))
            if (const std::int64_t region = parse_integer(word).value_or(0);
                region > 0 && region <= UINT8_MAX)
                regions.push_back(static_cast<int>(region));
    }
    return regions;
}

Database read_database(Session& session, const std::string& file) {
    const auto table = [&](std::string_view name) { return read_if_there(session, file, name); };
    const auto tilesets = table("Tilesets.json");
    if (!tilesets) {
        throw Error({file},
                    "there is no Tilesets.json beside this RPG Maker file, and only that says what blocks",
                    "give the map where it lies, in the project's data folder");
    }
    Database database;
    for_each_record(tilesets, [&](int id, const Json& tileset) {
        database.tilesets.emplace(id, tileset);
        const auto flags = tileset.find("flags");
        database.tile_flags[id] = flags ? flags->integers(0, INT32_MAX, 0) : std::vector<std::int64_t>();
    });
    for_each_record(table("MapInfos.json"),
                    [&](int id, const Json& info) { database.map_titles[id] = text_of(info, "name"); });
    for_each_record(table("CommonEvents.json"), [&](int id, const Json& event) {
        const CommonEvent& own = database.common_events[id] = read_common_event(event);
        if (own.autorun && !own.script.empty()) database.autoruns.push_back(id);
    });
    for_each_record(table("Actors.json"), [&](int id, const Json& actor) {
        database.names[{Fact::Kind::actor, id}] = text_of(actor, "name");
    });
    for_each_record(table("Items.json"), [&](int id, const Json& item) {
        database.names[{Fact::Kind::item, id}] = text_of(item, "name");
        for (CommonEvent* event : events_called_by(item, database))
            event->items.push_back(id);
    });
    for_each_record(table("Skills.json"), [&](int, const Json& skill) {
        for (CommonEvent* event : events_called_by(skill, database))
            event->is_of_skill = true;
    });
    const std::map<int, Script> drops = read_drops(table("Enemies.json"));
    for_each_record(table("Troops.json"), [&](int id, const Json& troop) {
        if (Script script = read_troop(troop, drops); !script.empty())
            database.troops[id] = std::move(script);
    });
    if (const auto system = table("System.json")) read_system(*system, database);
    find_local_events(database);
    database.open_regions = read_open_regions(session, file);
    return database;
}

/// Where a project's `data` folder may lie in `inside`, which ends in a slash.
std::vector<std::string> places_for_data(const std::string& inside) {
    constexpr const char* in_app = "Contents/Resources/app.nw/";
    std::vector<std::string> games{inside, inside + in_app};
    for (const platform::FolderEntry& entry : platform::entries_of(inside))
        if (lower(entry.name).ends_with(".app")) games.push_back(inside + entry.name + '/' + in_app);
    std::vector<std::string> places;
    for (const std::string& game : games)
        for (const char* data : {"data/", "www/data/"})
            places.push_back(game + data);
    places.push_back(inside);
    return places;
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
    for (const std::string& place : places_for_data(inside)) {
        for (const std::string& system : files_in_any_case(place + "System.json")) {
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
