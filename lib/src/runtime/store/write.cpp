#include "format.hpp"

#include <walkbake/grid/parts.hpp>
#include <walkbake/store/outline.hpp>

#include <algorithm>
#include <list>

namespace walkbake {
namespace {

/// The bytes of a section that is more than one array.
class Fields {
public:
    Fields& number(int value) { return append(std::int32_t{value}); }
    Fields& count(std::size_t value) { return append(static_cast<std::uint32_t>(value)); }
    Fields& flag(bool value) { return number(value ? 1 : 0); }
    Fields& real(double value) { return append(value); }
    Fields& point(Point p) { return number(p.x).number(p.y); }
    Fields& size(Size s) { return number(s.w).number(s.h); }
    Fields& text(const std::string& value) {
        return count(value.size()).raw(std::as_bytes(std::span(value)));
    }
    Fields& texts(const std::vector<std::string>& values) {
        count(values.size());
        for (const std::string& value : values)
            text(value);
        return *this;
    }
    Fields& bitmap(const Bitmap& bits) {
        size(bits.size());
        bytes_.resize((bytes_.size() + 7) / 8 * 8);
        return raw(std::as_bytes(bits.words()));
    }
    Fields& patch(const Patch& area) { return point(area.at).bitmap(area.mask.solid); }

    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }

private:
    template <class T>
    Fields& append(T value) {
        return raw(std::as_bytes(std::span(&value, 1)));
    }
    Fields& raw(std::span<const std::byte> more) {
        const std::size_t had = bytes_.size();
        bytes_.resize(had + more.size());
        std::copy(more.begin(), more.end(), bytes_.data() + had);
        return *this;
    }

    std::vector<std::byte> bytes_;
};

class SectionList {
public:
    /// Refers to `elements`.
    template <class T>
    void add(wbk::Tag tag, std::size_t body, std::span<const T> elements) {
        pieces_.push_back({tag, body, std::as_bytes(elements), nullptr});
    }
    /// To be filled in before `write`.
    Fields& add(wbk::Tag tag, std::size_t body) {
        pieces_.push_back({tag, body, {}, &fields_.emplace_back()});
        return fields_.back();
    }

    /// Readers of a version below this would misread the file.
    void require_version(std::uint32_t version) { version_ = std::max(version_, version); }

    void write(const ByteSink& sink) const {
        std::vector<wbk::Section> table;
        const std::uint64_t table_end = sizeof(wbk::Header) + pieces_.size() * sizeof(wbk::Section);
        std::uint64_t end = table_end;
        for (const Piece& piece : pieces_) {
            end += -end % wbk::section_alignment;
            table.push_back({piece.tag, wbk::section_version, piece.body, end, piece.bytes().size(),
                             checksum(piece.bytes())});
            end += piece.bytes().size();
        }
        wbk::Header header{wbk::magic, version_, static_cast<std::uint32_t>(table.size()), end, 0};
        header.checksum = wbk::table_checksum(header, std::as_bytes(std::span(table)));
        sink(std::as_bytes(std::span(&header, 1)));
        sink(std::as_bytes(std::span(table)));

        static constexpr std::array<std::byte, wbk::section_alignment> padding{};
        end = table_end;
        for (std::size_t i = 0; i < table.size(); ++i) {
            sink(std::span(padding).first(static_cast<std::size_t>(table[i].offset - end)));
            if (table[i].size > 0) sink(pieces_[i].bytes());
            end = table[i].offset + table[i].size;
        }
    }

private:
    struct Piece {
        wbk::Tag tag;
        std::size_t body;
        std::span<const std::byte> array;
        const Fields* fields;

        [[nodiscard]] std::span<const std::byte> bytes() const {
            return fields != nullptr ? fields->bytes() : array;
        }
    };

    std::vector<Piece> pieces_;
    std::list<Fields> fields_;
    std::uint32_t version_ = wbk::first_version;
};

void add_head(SectionList& sections, Size bits, Point origin, std::size_t bodies, bool is_tile_map) {
    sections.add(wbk::tag::head, 0).size(bits).point(origin).count(bodies).flag(is_tile_map);
}

void add_points(SectionList& sections, std::span<const NamedPoint> points) {
    Fields& fields = sections.add(wbk::tag::points, 0).count(points.size());
    for (const NamedPoint& point : points)
        fields.text(point.name).point(point.at);

    const auto is_bare = [](const NamedPoint& point) { return point.area.empty() && !point.is_all_of_area; };
    if (std::all_of(points.begin(), points.end(), is_bare)) return;
    Fields& areas = sections.add(wbk::tag::point_areas, 0);
    for (const NamedPoint& point : points) {
        const auto& [box, part] = point.area;
        areas.flag(point.is_all_of_area).size(box.size()).point(box.corner()).bitmap(part.solid);
    }
}

void add_gates(SectionList& sections, std::span<const Gate> gates) {
    Fields& fields = sections.add(wbk::tag::gates, 0).count(gates.size());
    for (const Gate& gate : gates)
        fields.text(gate.name).patch(gate.area).texts(gate.opened_by);

    const auto is_plain = [](const Gate& gate) { return gate.shut_by.empty() && !gate.any && !gate.spends; };
    if (std::all_of(gates.begin(), gates.end(), is_plain)) return;
    sections.require_version(wbk::play_version);
    Fields& locks = sections.add(wbk::tag::gate_locks, 0);
    for (const Gate& gate : gates)
        locks.flag(gate.any).flag(gate.spends).texts(gate.shut_by);
}

void add_links(SectionList& sections, std::span<const Link> links) {
    if (links.empty()) return;
    Fields& fields = sections.add(wbk::tag::links, 0).count(links.size());
    for (const Link& link : links) {
        fields.text(link.name).point(link.at).patch(link.area).number(link.within).flag(link.anywhere);
        fields.text(link.to_map).flag(link.to.has_value()).point(link.to.value_or(Point{}));
        fields.real(link.cost).texts(link.needs);
    }

    const auto is_plain = [](const Link& link) { return link.trigger == Trigger::choice && !link.any; };
    if (std::all_of(links.begin(), links.end(), is_plain)) return;
    sections.require_version(wbk::play_version);
    Fields& triggers = sections.add(wbk::tag::link_triggers, 0);
    for (const Link& link : links)
        triggers.flag(link.any).number(static_cast<int>(link.trigger));
}

void add_outline(SectionList& sections, const MapOutline& map) {
    sections.add(wbk::tag::play, 0).text(map.name).real(map.key_reach.x).real(map.key_reach.y);
    if (map.key_reach != Radius{}) sections.require_version(wbk::play_version);
    add_points(sections, map.points);
    add_gates(sections, map.gates);
    add_links(sections, map.links);
    if (map.tiling == nullptr) return;
    sections.require_version(wbk::tiles_version);
    sections.add(wbk::tag::tiling, 0)
        .size(map.size)
        .size(map.tiling->cell_size)
        .point(map.tiling->offset)
        .flag(map.tiling->wraps_x)
        .flag(map.tiling->wraps_y)
        .size(map.tiling->diamond.value_or(Size{}));
}

void add_map(SectionList& sections, const MapContents& map) {
    add_head(sections, map.mask.size(), map.origin, map.bodies.size(), map.is_tile_map);
    if (const auto& frame = map.metric)
        sections.add(wbk::tag::metric, 0)
            .real(frame->x)
            .real(frame->y)
            .real(frame->resolution)
            .real(frame->yaw);
    sections.add(wbk::tag::mask, 0, map.mask.solid.words());

    Fields& layers = sections.add(wbk::tag::cost_layers, 0).count(map.cost_layers.size());
    for (const CostLayer& layer : map.cost_layers)
        layers.real(layer.cost).patch(layer.area);

    const std::optional<Tiling>& tiling = map.bodies.front().grid.tiling;
    const Size size = tiling ? map.size.value_or(pixels_under(*tiling)) : map.mask.size();
    add_outline(sections, {map.name, size, tiling ? &*tiling : nullptr, map.points, map.gates, map.links,
                           map.key_reach});
    if (tiling) sections.add(wbk::tag::sides, 0, tiling->sides.view());
}

void add_body(SectionList& sections, std::size_t number, const MapContents::PerBody& baked) {
    const Body& body = baked.body.body;
    Fields& shape = sections.add(wbk::tag::body, number).text(baked.body.name).text(baked.body.spec);
    shape.number(static_cast<int>(body.shape()));
    if (body.shape() == Body::Shape::sprite) {
        shape.bitmap(body.mask().solid);
    } else {
        shape.size(body.size());
    }
    if (!body.is_centred()) {
        sections.add(wbk::tag::anchor, number).point(body.anchor());
        sections.require_version(wbk::tiles_version);
    }

    // Under tile movement the mask says all that the free space, the cells and their regions would.
    const Grid& grid = baked.grid;
    if (!grid.tiling) sections.add(wbk::tag::free_space, number, baked.space.open.words());
    sections.add(wbk::tag::grid_options, number)
        .number(grid.cell_size)
        .number(static_cast<int>(grid.rule.kind))
        .real(grid.rule.percent)
        .number(static_cast<int>(grid.align))
        .point(grid.stand)
        .count(grid.regions.count);
    if (!grid.tiling) {
        sections.add(wbk::tag::grid, number, grid.walkable.words());
        sections.add(wbk::tag::region_rows, number, grid.regions.row_starts.view());
        sections.add(wbk::tag::region_runs, number, grid.regions.runs.view());
    }
    if (!grid.costs.empty()) {
        sections.add(wbk::tag::cost_values, number, grid.costs.values.view());
        sections.add(wbk::tag::terrain, number, grid.costs.terrain.view());
    }
    if (!baked.index.empty()) sections.add(wbk::tag::index, number, baked.index);
}

}  // namespace

void write_baked_map(const MapContents& contents, const ByteSink& sink) {
    SectionList sections;
    add_map(sections, contents);
    for (std::size_t number = 0; number < contents.bodies.size(); ++number)
        add_body(sections, number, contents.bodies[number]);
    sections.write(sink);
}

void write_outline(const MapOutline& outline, const ByteSink& sink) {
    SectionList sections;
    add_head(sections, outline.tiling != nullptr ? outline.tiling->cells : outline.size, {}, 1, false);
    add_outline(sections, outline);
    sections.write(sink);
}

}  // namespace walkbake
