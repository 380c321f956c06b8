// Files as people really save them, and files that must be refused.
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/random.hpp"

#include <fmt/format.h>
#include <zlib.h>

namespace walkbake::test {

namespace {

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

/// Two seconds of processor time and 2 GB. AddressSanitizer reserves far more, so it goes without the cap.
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
const std::string capped = "ulimit -t 10; ";
#else
const std::string capped = "ulimit -t 2; ulimit -v 2000000; ";
#endif

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string repeated(std::string_view text, int count) {
    return replace_all(std::string(count, '?'), "?", text);
}

/// Of ASCII text.
std::string utf16(std::string_view text, bool big_endian) {
    std::string wide = big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char c : text)
        wide += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    return wide;
}

std::string big_endian(std::uint32_t value) {
    return {char(value >> 24), char(value >> 16), char(value >> 8), char(value)};
}

std::string chunk(const std::string& tag_and_data) {
    const auto size = static_cast<uInt>(tag_and_data.size());
    return big_endian(size - 4) + tag_and_data +
           big_endian(crc32(0, reinterpret_cast<const Bytef*>(tag_and_data.data()), size));
}

/// Eight bits a sample. `rows` have their filter bytes.
std::string png(Size size, char colour_type, const std::string& chunks, const std::string& rows) {
    uLongf length = compressBound(rows.size());
    std::string packed(length, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &length, reinterpret_cast<const Bytef*>(rows.data()),
             rows.size());
    return "\x89PNG\r\n\x1A\n" +
           chunk("IHDR" + big_endian(size.w) + big_endian(size.h) + std::string{8, colour_type, 0, 0, 0}) +
           chunks + chunk("IDAT" + packed.substr(0, length)) + chunk("IEND");
}

std::string output_of(const Folder& folder, const std::string& command) {
    const Outcome outcome = shell(folder, command);
    CAPTURE(command, outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome.out;
}

void copy_samples(const Folder& folder) {
    output_of(folder, "cp '" + source_path("samples/editors") + "'/* .");
}

void check_refused(const Folder& folder, const std::string& arguments, const std::string& message) {
    const Outcome outcome = shell(folder, capped + "walkbake " + arguments);
    CAPTURE(arguments);
    CHECK(outcome.status == 2);
    CHECK(outcome.err == Containing{message});
    CHECK(outcome.out.empty());
}

std::string tmx(const std::string& sizes, const std::string& inside) {
    return "<map " + sizes + ">" + inside + "</map>";
}

const std::string one_tile = "width='1' height='1' tilewidth='16' tileheight='16'";

}  // namespace

TEST_CASE(
    "every text format reads the same as UTF-8 and UTF-16 with any line end, and refuses a stray byte") {
    const Folder folder;
    copy_samples(folder);
    output_of(folder, "walkbake bake courtyard.tmx -o grid.map");
    folder.write("walk.trace.json",
                 "{\"start\": \"spawn\",\n\"script\": [{\"hold\": \"right\", \"frames\": 9}]}\n");
    const std::pair<const char*, const char*> uses[] = {
        {"courtyard.level.json", "info courtyard.level.json"},
        {"courtyard.tmx", "info courtyard.tmx"},
        {"tiles.tsx", "info courtyard.tmx --tiles shapes"},
        {"vault.ldtk", "info vault.ldtk --world"},
        {"vault.config.json", "info vault.ldtk --config vault.config.json"},
        {"office.yaml", "info office.yaml"},
        {"grid.map", "info grid.map"},
        {"walk.trace.json", "replay courtyard.level.json --trace walk.trace.json"}};
    for (const auto& [name, arguments] : uses) {
        CAPTURE(name);
        const std::string clean = folder.read(name);
        const std::string command = std::string("walkbake ") + arguments;
        const std::string expected = output_of(folder, command);
        folder.write(name, std::string(clean).insert(clean.find('\n') + 1, "\xE9"));
        check_refused(folder, arguments, std::string(name) + ":2: this is not UTF-8 text; save it as UTF-8");
        const std::string windows = replace_all(clean, "\n", "\r\n");
        for (const std::string& saved :
             {"\xEF\xBB\xBF" + windows, utf16(windows, false), utf16(clean, true)}) {
            folder.write(name, saved);
            CHECK(output_of(folder, command) == expected);
        }
    }
}

TEST_CASE("names, paths and values may be written as people write them") {
    const Folder folder;
    Random random(3);
    const Bitmap walls = random_map(random, {90, 70}, 4).solid;
    folder.write_png("clean.png", walls);
    const std::string expected =
        output_of(folder, "walkbake bake clean.png --body 6x8 --cell 4 -o a.csv >&2; cat a.csv");

    folder.write_png("мой арт/壁 #1.JPG", walls);
    folder.write("Città vecchia.LEVEL.JSON", R"(// A comment
        {"Layers": [{"IMAGE": ".\\мой арт\\壁 #1.JPG",},], /* another */ "Cell": 4.0, "bodies": {"é": "6×8"},})");
    for (const char* arguments : {"'Città vecchia.LEVEL.JSON'", "'мой арт/壁 #1.JPG' --body 6X8 --cell 04"}) {
        CHECK(output_of(folder, fmt::format("walkbake bake {} -o b.CSV >&2; cat b.CSV", arguments)) ==
              expected);
    }

    copy_samples(folder);
    const std::string map = output_of(folder, "walkbake mask courtyard.tmx");
    const std::string moved = replace_all(folder.read("courtyard.tmx"), "tiles.tsx", "..\\tiles.tsx");
    for (const std::string name : {"maps/A.TMX", "maps/b.xml", "maps/c.png"}) {
        folder.write(name, moved);
        CHECK(output_of(folder, "walkbake mask " + name) == map);
    }
    CHECK(output_of(folder, "cp vault.ldtk v.json; walkbake mask v.json --world") ==
          output_of(folder, "walkbake mask vault.ldtk --world"));
}

TEST_CASE("an input log may come from a spreadsheet") {
    const Folder folder;
    folder.write_png("open.png", Bitmap({200, 200}));
    const auto end_of = [&](const std::string& log) {
        folder.write("log.csv", log);
        return Json::parse(
                   {"report", output_of(folder, "walkbake replay open.png --trace log.csv --start 100,100")})
            .at("actors")
            .items()
            .at(0)
            .at("end")
            .point();
    };
    const Point clean = end_of("frame,keys\n1,left\n2,left\n3,down\n");
    CHECK(clean == Point{92, 104});
    CHECK(end_of("Playtest 4;\r\n\r\nFrame;Keys\r\n1;Left\r\n;\r\n2;LEFT\r\n3;\"Down\"\r\n\r\n") == clean);
    CHECK(end_of(utf16("frame;dx;dy\r\n1;-1;0\r\n2;-1;0\r\n3;0;1\r\n", false)) == clean);
}

TEST_CASE("odd but valid images give the clean mask") {
    const Folder folder;
    const auto mask_of = [&](const std::string& file) {
        folder.write("image.png", file);
        return output_of(folder, "walkbake mask image.png -o mask.pbm >&2; cat mask.pbm");
    };
    const std::string rgba{0, 9, 9, 9, '\xFF', 0, 9, 9, 9, 0, 0, 9, 9, 9, '\xFF'};
    const std::string clean = mask_of(png({1, 3}, 6, "", rgba));
    CHECK(clean == "P4\n1 3\n" + std::string{'\x80', 0, '\x80'});
    CHECK(mask_of(png({1, 3}, 6, "", rgba) + "bytes after the end") == clean);
    CHECK(mask_of(png({1, 3}, 6, chunk("tRNS" + std::string{0, 9, 0, 9, 0, 9}), rgba)) == clean);
    CHECK(mask_of(png({1, 3}, 3, chunk("PLTEabcdef") + chunk(std::string("tRNS") + '\0'),
                      {0, 1, 0, 0, 0, 1})) == clean);

    folder.write_png("wide.png", drawn({"#...."}));
    const Outcome layers = run(folder, {"bake", "image.png", "wide.png", "--cell", "1"});
    CHECK(layers.json().at("walkable_cells").number() == 13);
    CHECK(layers.err == Containing{"warning: the layers differ in size"});
}

TEST_CASE("a Git LFS pointer is named as such wherever it stands") {
    const std::string pointer =
        "version https://git-lfs.github.com/spec/v1\noid sha256:" + repeated("4d", 32) + "\nsize 12\n";
    const std::pair<std::string, std::string> uses[] = {
        {"tiles.png", "mask tiles.png"},
        {"tiles.png", "mask courtyard.level.json"},
        {"tiles.png", "mask vault.ldtk --world --layer Props"},
        {"tiles.png", "bake office.yaml --body tiles.png"},
        {"office.pgm", "mask office.yaml"},
        {"vault.ldtk", "mask vault.ldtk"}};
    for (const auto& [name, arguments] : uses) {
        const Folder folder;
        copy_samples(folder);
        folder.write(name, pointer);
        check_refused(folder, arguments, name + ": this is a Git LFS pointer");
    }
}

TEST_CASE("a JSON error gives the line and a caret in every format") {
    const Folder folder;
    for (const std::string name : {"a.level.json", "a.tmj", "a.ldtk"}) {
        folder.write(name, "{\n  \"width\": 3 4\n}");
        check_refused(folder, "mask " + name, name + ":2: ");
        check_refused(folder, "mask " + name, "^");
    }
}

TEST_CASE("what is past the limits is refused at once") {
    const Folder folder;
    folder.write_png("ok.png", Bitmap({64, 64}));
    const auto refused = [&](const std::string& name, const std::string& content,
                             const std::string& message) {
        folder.write(name, content);
        check_refused(folder, "bake " + name, message);
    };
    const std::string too_large = "65535";
    refused("wide.png", png({65536, 1}, 6, "", ""), too_large);
    refused("vast.png", png({40000, 40000}, 6, "", ""), "40000x40000");
    refused("vast.pgm", "P5 40000 40000 255\n", "40000x40000");
    refused("vast.gif", "GIF89a\x30\x75\x30\x75" + std::string(20, '\0'), "30000x30000");
    refused("vast.yaml", "image: vast.pgm", "40000x40000");
    refused("vast.map", "type octile\nheight 40000\nwidth 40000\nmap\n", "40000x40000");
    refused("scaled.level.json", R"({"layers": [{"image": "ok.png", "scale": 1000}]})", "64000x64000");
    refused("far.level.json", R"({"layers": [{"image": "ok.png", "offset": [70000, 0]}]})", too_large);
    refused("vast.tmx", tmx("width='100000' height='100000' tilewidth='16' tileheight='16'", ""), too_large);
    refused("apart.tmx", tmx(one_tile + " infinite='1'", R"(<layer name="walls"><data encoding="csv">
        <chunk x="0" y="0" width="1" height="1">0</chunk><chunk x="9000000" y="0" width="1" height="1">0</chunk></data></layer>)"),
            too_large);
    refused("vast.ldtk", R"({"levels": [{"identifier": "A", "pxWid": 40000, "pxHei": 40000}]})",
            "40000x40000");

    refused("deep.level.json", repeated("[", 100'000), "128");
    refused("deep.tmj", repeated(R"({"layers":[)", 100'000), "128");
    refused("deep.tmx", tmx(one_tile, repeated("<group>", 100'000) + repeated("</group>", 100'000)), "128");
    refused("deep.yaml", "image: " + repeated("[", 100'000), "YAML");
    folder.write("nested.tmx",
                 tmx(one_tile, repeated("<group name='walls'>", 127) + repeated("</group>", 127)));
    output_of(folder, "walkbake mask nested.tmx");

    check_refused(folder, "bake ok.png --body 4097x1", "4096");
    folder.write("tall.png", png({1, 5000}, 6, "", ""));
    check_refused(folder, "bake ok.png --body tall.png", "4096");
    const auto trace_refused = [&](const std::string& keys, const std::string& message) {
        folder.write("a.trace.json", R"({"start": [9, 9], )" + keys + "}");
        check_refused(folder, "replay ok.png --trace a.trace.json", message);
    };
    trace_refused(R"("speed": 4097, "script": [])", "4096");
    trace_refused(R"("script": [{"wait": 60000000}, {"wait": 60000000}])", "100000000");
}

TEST_CASE("a compressed layer is not unpacked past its stated size") {
    const Folder folder;
    const auto check_bomb = [&](const std::string& compression, const std::string& command) {
        const std::string data = output_of(folder, command + " | base64");
        folder.write("bomb.tmx",
                     tmx(one_tile, fmt::format("<layer name='walls' width='1' height='1'>"
                                               "<data encoding='base64' compression='{}'>{}</data></layer>",
                                               compression, data)));
        check_refused(folder, "mask bomb.tmx", "bomb.tmx:1: the layer's data runs past its stated size");
    };
    check_bomb("gzip", "head -c 10000000 /dev/zero | gzip");
    // A frame header, then blocks that each repeat one zero 131,072 times: 4 GiB in all.
    folder.write("bomb.zst",
                 std::string("\x28\xB5\x2F\xFD\x00\x38", 6) + repeated({"\x02\x00\x10\x00", 4}, 32768));
    check_bomb("zstd", "cat bomb.zst");
}

TEST_CASE("files that include each other are refused") {
    const Folder folder;
    folder.write("a.tsx", "<tileset source='b.tsx'/>");
    folder.write("b.tsx", "<tileset source='sub/../a.tsx'/>");
    folder.write("sets.tmx", tmx(one_tile, "<tileset firstgid='1' source='a.tsx'/>"));
    check_refused(folder, "mask sets.tmx", "files include each other: a.tsx -> b.tsx -> a.tsx");
    folder.write("self.tmx", tmx(one_tile, "<tileset firstgid='1' source='self.tmx'/>"));
    check_refused(folder, "mask self.tmx", "files include each other");
    folder.write("a.tx", "<template><object template='a.tx'/></template>");
    folder.write("objects.tmx",
                 tmx(one_tile, "<objectgroup name='walls'><object template='a.tx'/></objectgroup>"));
    check_refused(folder, "mask objects.tmx", "files include each other");
    folder.write("a.level.json", R"({"map": "b.level.json"})");
    folder.write("b.level.json", R"({"map": "a.level.json"})");
    check_refused(folder, "mask a.level.json", "include each other");
    folder.write("a.ldtk",
                 R"({"levels": [{"identifier": "A", "pxWid": 1, "pxHei": 1, "externalRelPath": "a.ldtk"}]})");
    check_refused(folder, "mask a.ldtk", "holds no level's layers");
}

TEST_CASE("an output cannot replace a tileset's image, even one that the run does not read") {
    const Folder folder;
    copy_samples(folder);
    check_refused(folder, "mask courtyard.tmx --tiles full -o tiles.png", "tiles.png");
    check_refused(folder, "mask vault.ldtk --world -o tiles.png", "tiles.png");
    CHECK(folder.read("tiles.png") == read_file(source_path("samples/editors/tiles.png")));
}

TEST_CASE("many maps each get a file, and two of one name do not share one") {
    const Folder folder;
    folder.write_png("north/cave.png", drawn({"#."}));
    folder.write_png("south/cave.png", drawn({".#"}));
    folder.write("all.json", R"({"cell": 1})");
    const Outcome both =
        run(folder, {"bake", "north", "south", "--each", "--config", "all.json", "-o", "{name}.csv"});
    CHECK(both.json_lines().size() == 2);
    CHECK(folder.read("north-cave.csv") == "1,0\n");
    CHECK(folder.read("south-cave.csv") == "0,1\n");
    check_refused(folder, "bake north south --each -o one.csv", "{name}");
}

TEST_CASE("a key in one level of a world opens a door in another", "[data]") {
    const Folder folder;
    const std::string world = data_path("ldtk/Typical_TopDown_example.ldtk");
    const std::string config = read_file(source_path("tests/import/fixtures/topdown.config.json"));
    const auto check_with = [&](const std::string& text) {
        return run(folder, {"check", world, "--config", folder.write("config.json", text)});
    };
    const Outcome sound = check_with(config);
    CAPTURE(sound.err);
    CHECK(sound.status == 0);

    // The rifle lies behind the door of the eastern level, which KeyB from the western level opens.
    const Outcome locked =
        check_with(replace_all(config, R"("opened_by": "{lockedWith}")", R"("opened_by": "Rifle")"));
    CHECK(locked.status == 1);
    CHECK(locked.err == Containing{"KeyB door"});
    check_refused(folder, "path '" + world + "' --world --from Player --to Item",
                  "8 points are called \"Item\"");
}

}  // namespace walkbake::test
