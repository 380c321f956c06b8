// Tiled's `.world`: maps side by side.
#include "../json_values.hpp"
#include "../map_format.hpp"
#include "tiled.hpp"

#include <walkbake/import/named_file.hpp>
#include <walkbake/import/pattern.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <regex>
#include <set>

namespace walkbake {
namespace {

constexpr std::size_t max_regexp_bytes = 256;
constexpr int max_regexp_steps = 100'000;

/// Walks a file's name, and throws when it has been read too often, as it is by an expression that
/// backtracks.
struct CountedCursor {
    using iterator_category = std::bidirectional_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    reference operator*() const {
        if (++*steps > max_regexp_steps) throw std::regex_error(std::regex_constants::error_complexity);
        return *at;
    }
    CountedCursor& operator++() {
        ++at;
        return *this;
    }
    CountedCursor& operator--() {
        --at;
        return *this;
    }
    CountedCursor operator++(int) { return {at++, steps}; }
    CountedCursor operator--(int) { return {at--, steps}; }
    friend bool operator==(const CountedCursor&, const CountedCursor&) = default;

    const char* at = nullptr;
    int* steps = nullptr;
};

int position_from(const Json& pattern, const std::string& digits, const std::string& axis) {
    const std::int64_t far = limits::coordinate;
    const std::int64_t index = std::clamp(parse_integer(digits).value_or(0), -far, far);
    const std::int64_t position =
        index * integer_of(pattern, "multiplier" + axis, 1) + integer_of(pattern, "offset" + axis, 0);
    if (std::abs(position) > far)
        pattern.fail(fmt::format("this puts a map more than {} pixels from (0,0)", far),
                     "check the multipliers");
    return static_cast<int>(position);
}

/// Tiled's expressions are Perl's. Its groups count by their order, so their names can go.
std::regex compile_expression(std::string_view text) {
    const bool ignores_case = text.starts_with("(?i)");
    if (ignores_case) text.remove_prefix(4);
    // An escape and a class in brackets are matched too, so that nothing inside them is taken for a group.
    static const std::regex name(R"((\\.|\[(?:\\.|[^\]\\])*\])|(\()\?(?:P?<\w+>|'\w+'))");
    return std::regex(std::regex_replace(std::string(text), name, "$1$2"),
                      ignores_case ? std::regex::ECMAScript | std::regex::icase : std::regex::ECMAScript);
}

/// A file that is called a map is one, however damaged.
bool is_tiled_map(Session& session, const std::string& path) {
    const std::string ending = lower(extension_of(path));
    if (ending == ".tmx" || ending == ".tmj") return true;
    if (ending == ".tsx" || ending == ".tsj" || ending == ".tx" || ending == ".tj") return false;
    try {
        return format_of(session.open(path)) == MapFormat::tiled;
    } catch (const Error&) {
        return ending == ".json";
    }
}

void add_matching_maps(Session& session, const Json& pattern, std::vector<TiledWorldMap>& maps) {
    const Json written = pattern.at("regexp");
    const char* remedy = R"(write one with two numbers in brackets, such as "map-(\\d+)-(\\d+)\\.tmx")";
    if (written.string().size() > max_regexp_bytes) written.fail("this expression is too long", remedy);
    std::vector<std::string> skipped;
    try {
        const std::regex expression = compile_expression(written.string());
        if (expression.mark_count() != 2) written.fail("this expression does not capture x and y", remedy);
        for (const std::string& path : session.list_folder(path_beside(pattern.file(), "."))) {
            const std::string name = file_name(path);
            int steps = 0;
            std::match_results<CountedCursor> found;
            const CountedCursor end{name.data() + name.size(), &steps};
            if (!std::regex_search(CountedCursor{name.data(), &steps}, end, found, expression)) continue;
            if (!is_tiled_map(session, path)) {
                skipped.push_back(name);
                continue;
            }
            const Point position{position_from(pattern, found.str(1), "X"),
                                 position_from(pattern, found.str(2), "Y")};
            maps.push_back({path_beside(pattern.file(), name), position, written.place()});
        }
    } catch (const std::regex_error&) {
        written.fail("this expression is not valid, or takes too long", remedy);
    }
    if (!skipped.empty()) {
        session.warn(
            written.place(),
            fmt::format("skipping what this matches but is no map: {}; end it with $", quote_all(skipped)));
    }
}

void join_into(EditorMap& world, EditorMap map) {
    if (map.diamond) throw Error(map.place, "isometric maps cannot be joined", "leave out --world");
    const std::size_t first = world.layers.size();
    for (EditorLayer& layer : map.layers) {
        if (layer.parent) *layer.parent += first;
        layer.clip = map.area;
        world.layers.push_back(std::move(layer));
    }
    world.parts.push_back(map.parts.front());
    world.area = hull(world.area, map.area);
    world.tile_size = map.tile_size;
    world.draw_order = map.draw_order;
    world.tile_ids = std::max(world.tile_ids, map.tile_ids);
    world.has_tile_shapes = world.has_tile_shapes || map.has_tile_shapes;
}

}  // namespace

std::vector<TiledWorldMap> list_tiled_world(Session& session, const InputFile& file) {
    const Json root = Json::parse(read_text(file));
    std::vector<TiledWorldMap> maps;
    for (const Json& map : items_of(root, "maps")) {
        const Json name = map.at("fileName");
        maps.push_back({find_named_file(session, name.string(), name.place()),
                        {integer_of(map, "x", 0), integer_of(map, "y", 0)},
                        name.place()});
    }
    for (const Json& pattern : items_of(root, "patterns"))
        add_matching_maps(session, pattern, maps);
    std::set<std::string> seen;
    std::erase_if(maps, [&](const TiledWorldMap& map) { return !seen.insert(map.path).second; });
    if (maps.empty())
        throw Error({file.path()}, "this Tiled world has no maps", "add one in Tiled, or check its patterns");
    return maps;
}

EditorMap read_tiled_world(const EditorContext& context, const InputFile& file, const EditorChoice& choice) {
    std::vector<TiledWorldMap> maps = list_tiled_world(context.session, file);
    const auto read = [&](const TiledWorldMap& map, Point position) {
        return read_tiled(context, context.session.open(map.path, map.named_at), stem_of(map.path), position);
    };
    EditorMap world{MapKind::tiled, {file.path()}};
    if (choice.world) {
        for (const TiledWorldMap& map : maps)
            join_into(world, read(map, map.position));
        require_area(world.area.w, world.area.h, context.movement, world.place);
        return world;
    }

    std::vector<std::string> names;
    for (const TiledWorldMap& map : maps) {
        names.push_back(stem_of(map.path));
        if (choice.level ? equal_ignoring_case(names.back(), *choice.level) : maps.size() == 1)
            return read(map, {});
    }
    if (choice.level)
        throw Error(world.place, "the world has no map " + quote(*choice.level),
                    suggest(*choice.level, names));
    throw Error(world.place, fmt::format("the world has {} maps", maps.size()),
                "join them with --world, or choose with --level one of " + quote_all(names));
}

}  // namespace walkbake
