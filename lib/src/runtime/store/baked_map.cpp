#include "section_reader.hpp"

#include <walkbake/grid/parts.hpp>
#include <walkbake/store/baked_map.hpp>

#include <cfloat>

namespace walkbake {
namespace {

using wbk::SectionReader;

std::optional<Failure> check_header(std::span<const std::byte> bytes) {
    constexpr Failure cut{Status::damaged, "the baked map is cut short"};
    if (bytes.size() < wbk::magic.size() || std::memcmp(bytes.data(), wbk::magic.data(), 4) != 0)
        return Failure{Status::wrong_file, "this is not a baked map"};
    if (std::memcmp(bytes.data(), wbk::magic.data(), wbk::magic.size()) != 0)
        return Failure{Status::damaged, "the baked map was changed as if it were text"};
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % alignof(Word) != 0)
        return Failure{Status::invalid_argument, "a baked map must start on an 8-byte boundary"};
    if (bytes.size() < sizeof(wbk::Header)) return cut;

    const auto& header = *reinterpret_cast<const wbk::Header*>(bytes.data());
    if (header.version > wbk::file_version)
        return Failure{Status::wrong_version, "the baked map comes from a later walkbake"};
    const auto rest = bytes.subspan(sizeof header);
    if (header.file_size > bytes.size() || header.section_count > rest.size() / sizeof(wbk::Section))
        return cut;
    if (header.checksum !=
        wbk::table_checksum(header, rest.first(header.section_count * sizeof(wbk::Section))))
        return Failure{Status::damaged, "the baked map's table of sections fails its checksum"};
    return std::nullopt;
}

template <class Read>
auto read_list(SectionReader& reader, Read read_one) {
    std::vector<decltype(read_one())> items;
    for (std::uint32_t left = reader.count(); left > 0 && reader.ok(); --left)
        items.push_back(read_one());
    return items;
}

GridOptions read_grid_options(SectionReader& reader, std::size_t body) {
    GridOptions options;
    options.cell_size = reader.open(wbk::tag::grid_options, body).number(1, limits::map_side);
    options.rule.kind =
        static_cast<CellRule::Kind>(reader.number(0, static_cast<int>(CellRule::Kind::coverage)));
    options.rule.percent = reader.real(0, 100);
    options.align = static_cast<Align>(reader.number(0, static_cast<int>(Align::corner)));
    return options;
}

/// Whether the labelled runs are exactly the runs of the walkable cells, which searches rely on.
bool regions_match(const Grid& grid) {
    const Regions& regions = grid.regions;
    bool match = regions.count <= regions.runs.size() && regions.row_starts[0] == 0;
    std::size_t next = 0;
    for (int y = 0; y < grid.rows() && match; ++y) {
        for_each_run(grid.walkable.row(y), [&](int begin, int end) {
            const Regions::Run run = next < regions.runs.size() ? regions.runs[next] : Regions::Run{};
            const bool is_labelled = run.region != no_region && run.region <= regions.count;
            match = match && run.begin == begin && run.end == end && is_labelled;
            ++next;
        });
        match = match && regions.row_starts[y + 1] == next;
    }
    return match && next == regions.runs.size();
}

Costs read_costs(SectionReader& reader, std::size_t body, Size cells) {
    if (!reader.has(wbk::tag::terrain, body)) return {};
    const auto values = reader.open(wbk::tag::cost_values, body).rest<double>();
    const auto indices = reader.open(wbk::tag::terrain, body).array<std::uint8_t>(cells.area());
    Costs costs{Array<std::uint8_t>::borrow(indices), Array<double>::borrow(values)};
    reader.require(is_sound(costs, cells));
    return costs;
}

/// The first field of the tiling's section.
Size read_pixels(SectionReader& reader) {
    reader.open(wbk::tag::tiling);
    return {reader.number(1, limits::coordinate), reader.number(1, limits::coordinate)};
}

std::vector<std::string> read_texts(SectionReader& reader) {
    return read_list(reader, [&] { return reader.text(); });
}

/// A copy, since a `Play` outlives the bytes.
Patch read_own_patch(SectionReader& reader) {
    const Patch patch = reader.patch();
    return {{cropped(patch.mask.solid, patch.mask.solid.rect())}, patch.at};
}

/// A whole box takes no bytes, so only `bits`, the map's size, bounds the work that it makes.
BitArea read_area(SectionReader& reader, Size bits) {
    const Size size{reader.number(0, bits.w), reader.number(0, bits.h)};
    Patch part = read_own_patch(reader);
    reader.require(part.mask.size() == Size{} || part.mask.size() == size);
    return {Rect::at(part.at, size), std::move(part.mask)};
}

/// Reads an optional section that has further fields for each of `items`.
template <class Item, class Read>
void read_more(SectionReader& reader, wbk::Tag tag, std::vector<Item>& items, Read read_fields) {
    if (!reader.has(tag)) return;
    reader.open(tag);
    for (Item& item : items)
        read_fields(item);
}

Tiling read_tiling(SectionReader& reader, Size cells) {
    read_pixels(reader);
    Tiling tiling{cells, reader.size(), reader.point(), {}, reader.flag(), reader.flag()};
    if (const Size diamond = reader.size(); diamond != Size{}) tiling.diamond = diamond;
    reader.require(is_within_limits(tiling));
    return tiling;
}

Link read_link(SectionReader& reader) {
    Link link{reader.text(), reader.point(), read_own_patch(reader), reader.number(0, limits::coordinate),
              reader.flag(), reader.text()};
    const bool is_known = reader.flag();
    const Point to = reader.point();
    if (is_known) link.to = to;
    link.cost = reader.real(0, DBL_MAX);
    link.needs = read_texts(reader);
    return link;
}

}  // namespace

Result<BakedMap> BakedMap::open(std::span<const std::byte> bytes) {
    if (const auto failure = check_header(bytes)) return *failure;
    BakedMap map;
    map.bytes_ = bytes;
    SectionReader reader(bytes);
    map.size_ = map.bits_ = reader.open(wbk::tag::head).size();
    map.origin_ = reader.point();
    map.body_count_ = reader.count();
    map.is_tile_map_ = reader.count() != 0;
    reader.require(limits::allows_map(map.size_.w, map.size_.h) && map.body_count_ >= 1 &&
                   map.body_count_ <= bytes.size() / sizeof(wbk::Section));
    map.has_tiles_ = reader.has(wbk::tag::tiling);
    if (map.has_tiles_) {
        map.size_ = read_pixels(reader);
        reader.require(map.body_count_ == 1);
    }
    if (reader.has(wbk::tag::metric)) {
        reader.open(wbk::tag::metric);
        const auto real = [&] { return reader.real(-DBL_MAX, DBL_MAX); };
        map.metric_ = {real(), real(), real(), real()};
    }
    return reader.finish(map);
}

Result<std::size_t> BakedMap::find_body(std::string_view name) const {
    SectionReader reader(bytes_);
    for (std::size_t number = 0; number < body_count_; ++number)
        if (reader.open(wbk::tag::body, number).text() == name || !reader.ok()) return reader.finish(number);
    return Failure{Status::missing, "the baked map has no body of that name"};
}

Result<std::string> BakedMap::name() const {
    SectionReader reader(bytes_);
    if (!reader.has(wbk::tag::play)) return std::string();
    return reader.finish(reader.open(wbk::tag::play).text());
}

Result<Radius> BakedMap::key_reach() const {
    SectionReader reader(bytes_);
    if (!reader.has(wbk::tag::play)) return Radius{};
    reader.open(wbk::tag::play).text();
    const double across = bits_.w + bits_.h;  // Nothing lies further off.
    return reader.finish(Radius{reader.real(0, across), reader.real(0, across)});
}

Result<Mask> BakedMap::mask() const {
    SectionReader reader(bytes_);
    return reader.finish(Mask{reader.open(wbk::tag::mask).bitmap(bits_)});
}

Result<Tiles> BakedMap::tiles() const {
    SectionReader reader(bytes_);
    Tiling tiling = read_tiling(reader, bits_);
    tiling.sides = Array<Sides>::borrow(reader.open(wbk::tag::sides).array<Sides>(bits_.area()));
    Tiles tiles{std::move(tiling), reader.open(wbk::tag::mask).bitmap(bits_), read_costs(reader, 0, bits_)};
    reader.require(reader.ok() && is_sound(tiles));
    return reader.finish(std::move(tiles));
}

Result<Tiling> BakedMap::tiling() const {
    SectionReader reader(bytes_);
    return reader.finish(read_tiling(reader, bits_));
}

Result<std::vector<NamedPoint>> BakedMap::points() const {
    SectionReader reader(bytes_);
    auto points = read_list(reader.open(wbk::tag::points), [&] {
        return NamedPoint{reader.text(), reader.point()};
    });
    read_more(reader, wbk::tag::point_areas, points, [&](NamedPoint& point) {
        point.is_all_of_area = reader.flag();
        point.area = read_area(reader, bits_);
    });
    return reader.finish(std::move(points));
}

Result<std::vector<Gate>> BakedMap::gates() const {
    SectionReader reader(bytes_);
    auto gates = read_list(reader.open(wbk::tag::gates), [&] {
        return Gate{reader.text(), read_own_patch(reader), read_texts(reader)};
    });
    read_more(reader, wbk::tag::gate_locks, gates, [&](Gate& gate) {
        gate.any = reader.flag();
        gate.spends = reader.flag();
        gate.shut_by = read_texts(reader);
    });
    return reader.finish(std::move(gates));
}

Result<std::vector<CostLayer>> BakedMap::cost_layers() const {
    SectionReader reader(bytes_);
    return reader.finish(read_list(reader.open(wbk::tag::cost_layers), [&] {
        const double cost = reader.real(limits::min_cost, limits::max_cost);
        return CostLayer{reader.patch(), cost};
    }));
}

Result<std::vector<Link>> BakedMap::links() const {
    SectionReader reader(bytes_);
    if (!reader.has(wbk::tag::links)) return std::vector<Link>{};
    auto links = read_list(reader.open(wbk::tag::links), [&] { return read_link(reader); });
    read_more(reader, wbk::tag::link_triggers, links, [&](Link& link) {
        link.any = reader.flag();
        link.trigger = static_cast<Trigger>(reader.number(0, static_cast<int>(Trigger::touch)));
    });
    return reader.finish(std::move(links));
}

Result<NamedBody> BakedMap::body(std::size_t number) const {
    SectionReader reader(bytes_);
    std::string name = reader.open(wbk::tag::body, number).text();
    std::string spec = reader.text();
    const auto shape = static_cast<Body::Shape>(reader.number(0, static_cast<int>(Body::Shape::sprite)));
    const Size size = reader.size();
    Result<Body> body = shape == Body::Shape::box       ? Body::box(size)
                        : shape == Body::Shape::ellipse ? Body::ellipse(size)
                                                        : Body::sprite({reader.bitmap(size)});
    if (body && reader.has(wbk::tag::anchor, number))
        body = body->anchored_at(reader.open(wbk::tag::anchor, number).point());
    if (!reader.require(body && (!has_tiles_ || *body == Body()))) return reader.failure();
    return NamedBody{std::move(name), std::move(spec), *std::move(body)};
}

Result<FreeSpace> BakedMap::free_space(std::size_t body) const {
    const auto named = this->body(body);
    if (!named) return named.failure();
    if (has_tiles_) {
        const auto blocked = mask();
        if (!blocked) return blocked.failure();
        return walkbake::free_space(*blocked, named->body);
    }
    SectionReader reader(bytes_);
    return reader.finish(FreeSpace{reader.open(wbk::tag::free_space, body).bitmap(size_), named->body.size(),
                                   named->body.is_centred()});
}

Result<GridOptions> BakedMap::grid_options(std::size_t body) const {
    SectionReader reader(bytes_);
    return reader.finish(read_grid_options(reader, body));
}

Result<Grid> BakedMap::grid(std::size_t body) const {
    SectionReader reader(bytes_);
    const GridOptions options = read_grid_options(reader, body);
    if (has_tiles_) {
        auto found = tiles();
        if (!found) return found.failure();
        return reader.finish(grid_of(*std::move(found)));
    }
    Grid grid;
    grid.cell_size = options.cell_size;
    grid.rule = options.rule;
    grid.align = options.align;
    grid.stand = {reader.number(-limits::body_side, limits::map_side),
                  reader.number(-limits::body_side, limits::map_side)};
    grid.regions.count = reader.count();

    const Size cells{ceil_div(size_.w, grid.cell_size), ceil_div(size_.h, grid.cell_size)};
    grid.walkable = reader.open(wbk::tag::grid, body).bitmap(cells);
    grid.regions.row_starts = Array<std::uint32_t>::borrow(
        reader.open(wbk::tag::region_rows, body).array<std::uint32_t>(cells.h + 1));
    grid.regions.runs =
        Array<Regions::Run>::borrow(reader.open(wbk::tag::region_runs, body).rest<Regions::Run>());
    reader.require(reader.ok() && regions_match(grid));
    grid.costs = read_costs(reader, body, cells);
    return reader.finish(std::move(grid));
}

bool BakedMap::has_index(std::size_t body) const {
    return wbk::find_section(bytes_, wbk::tag::index, body) != nullptr;
}

Result<std::span<const std::byte>> BakedMap::index_bytes(std::size_t body) const {
    SectionReader reader(bytes_);
    return reader.finish(reader.open(wbk::tag::index, body).rest<std::byte>());
}

}  // namespace walkbake
