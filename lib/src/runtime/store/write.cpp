#include "format.hpp"

#include <walkbake/grid/parts.hpp>
#include <walkbake/store/write.hpp>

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

    void write(std::uint32_t version, const ByteSink& sink) const {
        std::vector<wbk::Section> table;
        const std::uint64_t table_end = sizeof(wbk::Header) + pieces_.size() * sizeof(wbk::Section);
        std::uint64_t end = table_end;
        for (const Piece& piece : pieces_) {
            end += -end % wbk::section_alignment;
            table.push_back({piece.tag, wbk::section_version, piece.body, end, piece.bytes().size(),
                             checksum(piece.bytes())});
            end += piece.bytes().size();
        }
        wbk::Header header{wbk::magic, version, static_cast<std::uint32_t>(table.size()), end, 0};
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
};

void add_map(SectionList& sections, const MapContents& map) {
    sections.add(wbk::tag::head, 0)
        .size(map.mask.size())
        .point(map.origin)
        .count(map.bodies.size())
        .count(map.is_tile_map ? 1 : 0);
    if (const auto& frame = map.metric)
        sections.add(wbk::tag::metric, 0)
            .real(frame->x)
            .real(frame->y)
            .real(frame->resolution)
            .real(frame->yaw);
    sections.add(wbk::tag::mask, 0, map.mask.solid.words());

    Fields& points = sections.add(wbk::tag::points, 0).count(map.points.size());
    for (const NamedPoint& point : map.points)
        points.text(point.name).point(point.at);

    Fields& gates = sections.add(wbk::tag::gates, 0).count(map.gates.size());
    for (const Gate& gate : map.gates)
        gates.text(gate.name).patch(gate.area).texts(gate.opened_by);

    Fields& layers = sections.add(wbk::tag::cost_layers, 0).count(map.cost_layers.size());
    for (const CostLayer& layer : map.cost_layers)
        layers.real(layer.cost).patch(layer.area);
}

void add_links(SectionList& sections, std::span<const Link> links) {
    Fields& fields = sections.add(wbk::tag::links, 0).count(links.size());
    for (const Link& link : links) {
        fields.text(link.name).point(link.at).patch(link.area).number(link.within).flag(link.anywhere);
        fields.text(link.to_map).flag(link.to.has_value()).point(link.to.value_or(Point{}));
        fields.real(link.cost).texts(link.needs);
    }
}

void add_tiling(SectionList& sections, const Tiling& tiling, std::optional<Size> pixels) {
    sections.add(wbk::tag::tiling, 0)
        .size(pixels.value_or(pixels_under(tiling)))
        .size(tiling.cell_size)
        .point(tiling.offset)
        .flag(tiling.wraps_x)
        .flag(tiling.wraps_y)
        .size(tiling.diamond.value_or(Size{}));
    sections.add(wbk::tag::sides, 0, tiling.sides.view());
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
    if (!body.is_centred()) sections.add(wbk::tag::anchor, number).point(body.anchor());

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
    if (!contents.links.empty()) add_links(sections, contents.links);
    const std::optional<Tiling>& tiling = contents.bodies.front().grid.tiling;
    if (tiling) add_tiling(sections, *tiling, contents.size);
    bool is_plain = !tiling;
    for (std::size_t number = 0; number < contents.bodies.size(); ++number) {
        add_body(sections, number, contents.bodies[number]);
        is_plain = is_plain && contents.bodies[number].body.body.is_centred();
    }
    sections.write(is_plain ? wbk::first_version : wbk::file_version, sink);
}

}  // namespace walkbake
