#include "runtime/store/format.hpp"
#include "targets.hpp"

#include <walkbake/image/colour_runs.hpp>
#include <walkbake/map/map.hpp>
#include <walkbake/path/route.hpp>
#include <walkbake/play/baked.hpp>

#include <cstring>

namespace walkbake::fuzz {
namespace {

/// Makes the size and every checksum right for the bytes as they are, so that what lies behind them is tried.
void mend_checksums(std::span<std::byte> file) {
    walkbake::wbk::Header header{};
    if (file.size() < sizeof header) return;
    std::memcpy(&header, file.data(), sizeof header);
    const std::span<std::byte> rest = file.subspan(sizeof header);
    if (header.section_count > rest.size() / sizeof(walkbake::wbk::Section)) return;
    const std::span<std::byte> table = rest.first(header.section_count * sizeof(walkbake::wbk::Section));
    for (std::size_t at = 0; at < table.size(); at += sizeof(walkbake::wbk::Section)) {
        walkbake::wbk::Section section{};
        std::memcpy(&section, &table[at], sizeof section);
        if (section.offset > file.size() || section.size > file.size() - section.offset) continue;
        section.checksum = checksum(file.subspan(section.offset, section.size));
        std::memcpy(&table[at], &section, sizeof section);
    }
    header.file_size = file.size();
    header.checksum = walkbake::wbk::table_checksum(header, table);
    std::memcpy(file.data(), &header, sizeof header);
}

/// Routes between spots all over a map of that size, by every algorithm.
void search(const Router& router, Size size) {
    SearchScratch scratch;
    const auto spot = [&](int x, int y) { return Point{size.w * x / 8, size.h * y / 8}; };
    for (const Algorithm algorithm : {Algorithm::index, Algorithm::jps, Algorithm::astar}) {
        for (int i = 1; i < 8; i += 2) {
            const RouteOptions options{{Moves::eight, algorithm}, /*nearest=*/i == 3, /*smooth=*/i == 5};
            const Route route = router.find(spot(1, i), spot(7, 8 - i), scratch, options);
            require(route.found || route.reason.has_value());
        }
    }
}

/// Searches one body's sections as they are stored.
void search(const BakedMap& map, std::size_t body) {
    const auto grid = map.grid(body);
    const auto space = map.free_space(body);
    if (!grid || !space) return;
    std::optional<SearchIndex> index;
    if (const auto bytes = map.index_bytes(body)) {
        if (auto opened = SearchIndex::open(*bytes, *grid)) index = *std::move(opened);
    }
    search(Router(*grid, *space, index), map.size());
}

/// Uses the map as a game does, which reads the tiles, the links and the bodies' anchors too.
void play(Map& map) {
    const Point middle{map.size().w / 2, map.size().h / 2};
    const auto ask = [&] {
        if (const auto router = map.body().router()) search(*router, map.size());
        if (const auto near = map.body().nearest_free(middle)) (void)map.body().connected(*near, {});
    };
    ask();
    if (map.gates().empty()) return;
    map.set_gate(std::size_t{0}, true);
    ask();
}

/// Walks to the first few points, gates and links under the rules of play, and takes the links that it can.
void play_by_rules(Map& map, const Play& rules) {
    const Lattice& lattice = map.lattice();
    std::vector<Point> aims;
    const auto add_first = [&](const auto& items, auto pixel_of) {
        for (const auto& item : std::span(items).first(std::min<std::size_t>(items.size(), 4)))
            if (const std::optional<Point> aim = pixel_of(item);
                aim && lattice.contains(lattice.bit_at(*aim)))
                aims.push_back(*aim);
    };
    add_first(map.points(), [](const NamedPoint& point) { return point.at; });
    add_first(map.gates(), [&](const Gate& gate) {
        const Bit corner = Bit::at(gate.area.at);
        return lattice.contains(corner) ? std::optional(lattice.pixel_of(corner)) : std::nullopt;
    });
    add_first(map.links(), [](const Link& link) { return link.at; });

    PlayProgress progress = rules.start();
    Stance stance{0, map.body().body(), lattice.pixel_of({})};
    rules.arrive(progress, stance);
    for (const Point aim : aims) {
        const PlayEvents events = rules.walk(progress, stance, aim);
        require(events.at == aim || events.is_barred || !events.links.empty());
        stance.at = events.at;
        for (const std::size_t link : rules.links_at(progress, stance))
            require(map.links()[link].to.has_value());
        if (events.gates_changed) rules.set_gates(map, progress, stance);
    }
    require(rules.accepts(progress));
}

/// The mask that is streamed from an image is that of its decoded pixels, and that of its runs of colour.
void read_both_ways(Bytes bytes) {
    const InputFile file = InputFile::from_memory("input", bytes);
    const auto mode = static_cast<SolidRule::Mode>(bytes.size() % 4);
    const SolidRule rule{mode, static_cast<int>(bytes.size() % 3) * 100};
    const Mask streamed = read_mask(file, {.rule = rule, .keep_faint = bytes.size() % 5 == 0}).mask;
    require(streamed == mask_of(read_image(file), rule));

    const SolidRule by_colour{.mode = SolidRule::Mode::colour, .colour_tolerance = rule.tolerance};
    Bitmap black(streamed.size());
    read_colour_runs(file, {{by_colour.colour}, by_colour}, 1, [&](int y, std::span<const ColourRun> runs) {
        for (const ColourRun& run : runs)
            fill_run(black.edit_row(y), run.begin, run.end, run.match.colour == 0);
    });
    require(black == read_mask(file, {by_colour}).mask.solid);
}

}  // namespace

// Other formats go to stb_image, which is not ours to fuzz.
void png(Bytes bytes) {
    if (text_of(bytes).starts_with("\x89PNG")) read_both_ways(bytes);
}

void netpbm(Bytes bytes) {
    const std::string_view text = text_of(bytes);
    if (text.size() > 1 && text[0] == 'P' && text[1] >= '1' && text[1] <= '7') read_both_ways(bytes);
}

void npy(Bytes bytes) {
    if (text_of(bytes).starts_with("\x93NUMPY")) read_both_ways(bytes);
}

void wbk(Bytes bytes) {
    // Exactly as long as the input, so that a read past its end is caught. Any allocation is aligned enough.
    std::vector<std::byte> file(bytes.begin(), bytes.end());
    mend_checksums(file);
    const auto map = BakedMap::open(file);
    if (!map) return;
    if (const auto mask = map->mask()) {
        require(count_set(mask->solid) >= 0);
        if (!map->has_tiles()) require(mask->size() == map->size());
        if (const auto tiles = map->tiles()) require(mask->size() == tiles->tiling.cells);
    }
    (void)map->points();
    if (const auto gates = map->gates()) {
        for (const Gate& gate : *gates)
            (void)bounds(gate.area.mask.solid);
    }
    if (const auto layers = map->cost_layers()) (void)bake_costs(*layers, map->size(), 16);
    (void)map->find_body("hero");
    for (std::size_t body = 0; body < std::min<std::size_t>(map->body_count(), 2); ++body) {
        (void)map->body(body);
        (void)map->grid_options(body);
        search(*map, body);
    }
    auto outline = read_play_map(*map, "renamed");
    auto whole = Map::open(file);
    if (!whole) return;
    play(*whole);
    require(static_cast<bool>(outline));
    play_by_rules(*whole, Play({*std::move(outline)}));
}

}  // namespace walkbake::fuzz
