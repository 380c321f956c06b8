#include "runtime/store/format.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

#include <walkbake/store/baked_map.hpp>
#include <walkbake/store/write.hpp>

namespace walkbake::test {

namespace {

using Bytes = std::vector<std::byte>;

/// A small map with something in every section.
struct Sample {
    Random random{8};
    Mask mask = random_map(random, {70, 20}, 6);
    NamedBody body{"héro", "hero.png", *Body::sprite({drawn({".#.", "###"})})};
    FreeSpace space = free_space(mask, body.body);
    Grid grid = *bake_grid(mask, body.body, {3, {CellRule::Kind::coverage, 12.5}, Align::corner});
    std::vector<NamedPoint> points{{"a", {1, -2}}, {"", {3, 4}}};
    std::vector<Gate> gates{{"door", {{drawn({"#.", "##"})}, {5, 6}}, {"a", "b"}}};
    std::vector<CostLayer> layers{{{{noise(random, {30, 9}, 50)}, {2, 3}}, 2.5}};
    Bytes index{std::byte{1}, std::byte{2}, std::byte{3}};
    MetricFrame metric{-1.5, 2, 0.05, 0};
    Bytes bytes;

    Sample() {
        grid.costs = *bake_costs(layers, mask.size(), grid.cell_size);
        write_baked_map(
            {mask, {{body, space, grid, index}}, {-8, 16}, points, gates, layers, true, metric},
            [&](std::span<const std::byte> piece) { bytes.insert(bytes.end(), piece.begin(), piece.end()); });
    }

    wbk::Header& header() { return *reinterpret_cast<wbk::Header*>(bytes.data()); }
    std::span<wbk::Section> table() {
        return {reinterpret_cast<wbk::Section*>(&header() + 1), header().section_count};
    }
    wbk::Section& section(wbk::Tag tag) {
        return *std::find_if(table().begin(), table().end(),
                             [&](const wbk::Section& s) { return s.tag == tag; });
    }
    void mend_checksums() {
        for (wbk::Section& s : table())
            s.checksum = checksum(std::span(bytes).subspan(s.offset, s.size));
        header().checksum = wbk::table_checksum(header(), std::as_bytes(table()));
    }
};

bool same_grid(const Grid& a, const Grid& b) {
    bool same = a.walkable == b.walkable && a.cell_size == b.cell_size && a.rule == b.rule &&
                a.align == b.align && a.stand == b.stand && a.regions.count == b.regions.count;
    for (int y = 0; same && y < a.rows(); ++y)
        for (int x = 0; x < a.columns(); ++x)
            same = same && a.region({x, y}) == b.region({x, y}) && a.cost({x, y}) == b.cost({x, y});
    return same;
}

struct Tally {
    int refused = 0;
    int wrong = 0;
};

/// Reads every part of `bytes`, and compares what it gets with the sample.
Tally read_all(const Sample& sample, const Bytes& bytes) {
    Tally tally;
    const auto count = [&](const auto& result, auto is_right) {
        tally.refused += result ? 0 : 1;
        tally.wrong += result && !is_right(*result) ? 1 : 0;
    };
    const auto map = BakedMap::open(bytes);
    count(map, [&](const BakedMap& m) {
        return m.origin() == Point{-8, 16} && m.is_tile_map() && m.metric() == sample.metric;
    });
    if (!map) return tally;
    count(map->mask(), [&](const Mask& mask) { return mask == sample.mask; });
    count(map->points(), [&](const auto& points) { return points == sample.points; });
    count(map->gates(), [&](const auto& gates) { return gates == sample.gates; });
    count(map->cost_layers(), [&](const auto& l) {
        return l.size() == 1 && l[0].cost == 2.5 && l[0].area == sample.layers[0].area;
    });
    count(map->body(), [&](const NamedBody& body) { return body == sample.body; });
    count(map->find_body("héro"), [](std::size_t number) { return number == 0; });
    count(map->free_space(), [&](const FreeSpace& space) { return space == sample.space; });
    count(map->grid(), [&](const Grid& grid) { return same_grid(grid, sample.grid); });
    count(map->index_bytes(), [&](auto index) { return Bytes(index.begin(), index.end()) == sample.index; });
    return tally;
}

}  // namespace

TEST_CASE("a baked map reads back whole and in place, even if padded") {
    Sample sample;
    sample.bytes.resize(sample.bytes.size() + GENERATE(0, 100));
    const Tally tally = read_all(sample, sample.bytes);
    CHECK(tally.refused == 0);
    CHECK(tally.wrong == 0);
    const BakedMap map = *BakedMap::open(sample.bytes);
    CHECK(std::as_bytes(map.mask()->solid.words()).data() ==
          &sample.bytes[sample.section(wbk::tag::mask).offset]);
    CHECK(map.grid(1).status() == Status::missing);
    CHECK(map.find_body("ogre").status() == Status::missing);
}

TEST_CASE("a damaged or cut baked map never gives a wrong answer") {
    Sample sample;
    int wrong = 0;
    int cuts_opened = 0;
    for (std::size_t i = 0; i < sample.bytes.size(); ++i) {
        Bytes flipped = sample.bytes;
        flipped[i] ^= std::byte{1} << sample.random.between(0, 7);
        wrong += read_all(sample, flipped).wrong;
        cuts_opened += BakedMap::open(std::span(sample.bytes).first(i)) ? 1 : 0;
    }
    CHECK(wrong == 0);
    CHECK(cuts_opened == 0);
}

TEST_CASE("a status tells a wrong file from a wrong version from damage") {
    Sample sample;
    const auto status = [&] { return BakedMap::open(sample.bytes).status(); };
    SECTION("another format") {
        sample.header().magic[1] = 'P';
        CHECK(status() == Status::wrong_file);
    }
    SECTION("a later file") {
        sample.header().version = wbk::file_version + 1;
        CHECK(status() == Status::wrong_version);
    }
    SECTION("a later section stops only those who ask for it") {
        sample.section(wbk::tag::index).version = 2;
        sample.mend_checksums();
        CHECK(BakedMap::open(sample.bytes)->index_bytes().status() == Status::wrong_version);
        CHECK(read_all(sample, sample.bytes).refused == 1);
    }
    SECTION("an unknown section is skipped") {
        sample.section(wbk::tag::index).tag = {'N', 'E', 'W', '!'};
        sample.mend_checksums();
        CHECK_FALSE(BakedMap::open(sample.bytes)->has_index());
        CHECK(read_all(sample, sample.bytes).refused == 1);
    }
    SECTION("contents that contradict each other are damage, whatever the checksums say") {
        const wbk::Tag tag =
            GENERATE(wbk::tag::grid, wbk::tag::region_rows, wbk::tag::region_runs, wbk::tag::terrain);
        sample.bytes[sample.section(tag).offset] ^= std::byte{0x10};
        sample.mend_checksums();
        CHECK(BakedMap::open(sample.bytes)->grid().status() == Status::damaged);
    }
}

}  // namespace walkbake::test
