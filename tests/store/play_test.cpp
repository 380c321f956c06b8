// What a `.wbk` holds for the rules of play.
#include "map/made_maps.hpp"
#include "runtime/store/format.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

#include <walkbake/io/input.hpp>
#include <walkbake/play/baked.hpp>
#include <walkbake/store/outline.hpp>

namespace walkbake::test {
namespace {

using FileBytes = std::vector<std::byte>;

ByteSink appending_to(FileBytes& bytes) {
    return
        [&bytes](std::span<const std::byte> piece) { bytes.insert(bytes.end(), piece.begin(), piece.end()); };
}

/// With only what a reader of version 1 takes rightly.
PlayMap plain_cellar() {
    const Patch corner{{drawn({"#.", "##"})}, {5, 6}};
    return {"cellar",
            Lattice(Size{20, 12}),
            {{"bare", {1, 2}}, {"rug", {3, 4}, {{2, 3, 4, 2}}, true}, {"chest", {5, 7}, BitArea::of(corner)}},
            {{"door", corner, {"rug"}}, {"hatch", corner, {"inn:key", "3,4"}}},
            {{.name = "loop", .area = corner, .to_map = "cellar", .to = Point{1, 1}, .needs = {"cellar:rug"}},
             {.name = "stairs", .area = corner, .to_map = "inn", .needs = {"cellar2:rug"}}}};
}

FileBytes baked_bytes(const PlayMap& map) {
    const Mask mask{Bitmap(map.lattice.size())};
    const NamedBody body;
    const FreeSpace space = free_space(mask, body.body);
    const Grid grid = *bake_grid(mask, body.body, {});
    FileBytes bytes;
    write_baked_map({.mask = mask,
                     .bodies = {{body, space, grid}},
                     .points = map.points,
                     .gates = map.gates,
                     .links = map.links,
                     .name = map.name,
                     .key_reach = map.key_reach},
                    appending_to(bytes));
    return bytes;
}

void check_same(const PlayMap& read, const PlayMap& written) {
    CHECK(read.name == written.name);
    CHECK(read.lattice.size() == written.lattice.size());
    CHECK(read.points == written.points);
    CHECK(read.gates == written.gates);
    CHECK(read.links == written.links);
    CHECK(read.key_reach == written.key_reach);
}

}  // namespace

TEST_CASE("each rule of play is read back, and only those that older readers lack make a file version 3") {
    const std::vector<std::function<void(PlayMap&)>> changes{
        [](PlayMap&) {},
        [](PlayMap& map) { map.gates[1].any = true; },
        [](PlayMap& map) { map.gates[0].spends = true; },
        [](PlayMap& map) {
            map.gates[1].shut_by = {"bare", "chest"};
        },
        [](PlayMap& map) { map.links[0].any = true; },
        [](PlayMap& map) { map.links[1].trigger = Trigger::touch; },
        [](PlayMap& map) {
            map.key_reach = {1.5, 3};
        }};
    for (std::size_t i = 0; i < changes.size(); ++i) {
        INFO(i);
        PlayMap written = plain_cellar();
        changes[i](written);
        FileBytes bytes = baked_bytes(written);
        CHECK(reinterpret_cast<const wbk::Header*>(bytes.data())->version == (i == 0 ? 1 : 3));
        const Map map = *Map::open(bytes);
        check_same(PlayMap::of(map.name(), map.fork()), written);

        const PlayMap read = *read_play_map(*BakedMap::open(bytes));
        std::fill(bytes.begin(), bytes.end(), std::byte{0});
        check_same(read, written);
    }
}

TEST_CASE("a baked map under another name still leads to itself") {
    const FileBytes bytes = baked_bytes(plain_cellar());
    PlayMap renamed = plain_cellar();
    renamed.name = renamed.links[0].to_map = "crypt";
    renamed.links[0].needs = {"crypt:rug"};
    check_same(*read_play_map(*BakedMap::open(bytes), "crypt"), renamed);
}

TEST_CASE("an outline is enough for play, and too little for a map") {
    PlayMap written = plain_cellar();
    Tiling tiling = plain_tiling({20, 12}, {16, 8});
    tiling.offset = {-3, 2};
    tiling.wraps_y = true;
    written.lattice = {tiling, {310, 98}};
    FileBytes bytes;
    write_outline({written.name, {310, 98}, &tiling, written.points, written.gates, written.links, {}},
                  appending_to(bytes));
    const PlayMap read = *read_play_map(*BakedMap::open(bytes));
    check_same(read, written);
    CHECK(read.lattice.pixels_of({19, 11}) == Rect{301, 90, 16, 8});
    CHECK((read.lattice.wraps_y() && !read.lattice.wraps_x()));
    CHECK(Map::open(bytes).status() == Status::missing);
}

TEST_CASE("an area or a reach that no map could have is damage, whatever the checksums say") {
    const std::vector<std::function<void(PlayMap&)>> changes{
        [](PlayMap& map) { map.points[1].area.box.w = 21; },
        [](PlayMap& map) { map.points[2].area.box.h = 3; },
        [](PlayMap& map) { map.links[0].trigger = static_cast<Trigger>(2); },
        [](PlayMap& map) { map.key_reach.x = 1e12; },
        [](PlayMap& map) { map.key_reach.y = std::numeric_limits<double>::quiet_NaN(); }};
    for (const auto& change : changes) {
        PlayMap map = plain_cellar();
        change(map);
        const FileBytes bytes = baked_bytes(map);
        CHECK(Map::open(bytes).status() == Status::damaged);
        CHECK(read_play_map(*BakedMap::open(bytes)).status() == Status::damaged);
    }
}

TEST_CASE("a stored file of version 3 opens whole") {
    const InputFile file = InputFile::open(source_path("tests/store/stored/version-3.wbk"));
    const Map map = *Map::open(file.bytes());
    CHECK(map.name() == "vault");
    CHECK(map.key_reach() == Radius{2, 2});
    REQUIRE(map.points().size() == 6);
    CHECK(map.points().back() == NamedPoint{"rug", {92, 4}, {{90, 2, 4, 4}}});
    REQUIRE(map.gates().size() == 3);
    CHECK((map.gates()[0].spends && !map.gates()[0].any));
    CHECK((map.gates()[2].any && !map.gates()[2].spends));
    CHECK(map.gates()[2].shut_by == std::vector<std::string>{"trip"});
    REQUIRE(map.links().size() == 2);
    CHECK((map.links()[0].trigger == Trigger::touch && map.links()[0].any));
    CHECK((map.links()[1].trigger == Trigger::choice && !map.links()[1].any));
}

}  // namespace walkbake::test
