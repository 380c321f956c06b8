#include "makers.hpp"
#include "pipeline/image/decoder.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

#include <walkbake/io/strings.hpp>

namespace walkbake::test {
using image::Engine;
using Mode = SolidRule::Mode;

namespace {

/// The fastest parts that this machine has, and those that any has.
std::vector<Engine> engines() {
    return {{&image::best_kernels()}, {&image::portable_kernels()}, {&image::plain_kernels()}};
}

Image decoded(std::string_view png, const Engine& engine = {}) {
    const auto decoder = image::open_image(file_of(png));
    Image image{decoder->size, {}};
    image::decode_colours(*decoder, engine, [&](int y, std::span<const Rgba> row) {
        if (image.pixels.size() != y * row.size()) FAIL("row " << y << " came out of order");
        image.pixels.insert(image.pixels.end(), row.begin(), row.end());
    });
    return image;
}

void check_mask(std::string_view png, const Image& expected, const SolidRule& rule, const Engine& engine) {
    CAPTURE(rule.mode, rule.tolerance, rule.threshold, engine.kernels->name);
    const ImageMask read =
        image::decode_mask(*image::open_image(file_of(png)), {.rule = rule, .keep_faint = true}, engine);
    const Bitmap faint =
        pixels_where(expected, [&](Rgba p) { return rule.is_solid(p) && p.a <= faint_alpha; });
    CHECK(read.mask.solid == pixels_where(expected, [&](Rgba p) { return rule.is_solid(p); }));
    CHECK(read.faint == faint);
    CHECK(read.faint_pixels == count_set(faint));
}

/// Its limits lie on or beside those of one pixel of `image`.
SolidRule random_rule(Random& random, Mode mode, const Image& image) {
    const Rgba pixel = image.pixels[random.next() % image.pixels.size()];
    const int tolerance = random.percent(50) ? 0 : std::max(0, pixel.a - random.between(0, 1));
    SolidRule rule{mode, tolerance, SolidRule::luma(pixel) + random.between(0, 1), pixel};
    if (random.percent(50)) rule.other_colours = {image.pixels.front(), image.pixels.back()};
    if (random.percent(50)) rule.colour_tolerance = random.between(1, 90);
    return rule;
}

}  // namespace

TEST_CASE("every kind of PNG gives the colours and masks of its samples") {
    Random random(1);
    for (const auto& [type, depth] : types_and_depths) {
        for (const std::string_view filters : {"0", "1", "02", "3", "4", "124", "01234", "01234"}) {
            for (const bool interlaced : {false, true}) {
                const Size size = random.percent(25) ? random.size_up_to(9, 9) : random.size_up_to(150, 80);
                CAPTURE(type, depth, filters, interlaced, size);
                const Samples samples = random_samples(random, size, type, depth, interlaced);
                const std::string data =
                    zlib_stream(filtered_rows(samples, random, filters), random.between(0, 3));
                const std::string png = png_of(chunks_of(samples, data, random.between(1, 3000)));
                const Image expected = colours_of(samples);
                REQUIRE(same(read_by_stb(png), expected));
                for (const Engine& engine : engines())
                    CHECK(same(decoded(png, engine), expected));
                for (const Mode mode : {Mode::alpha, Mode::dark, Mode::light, Mode::colour}) {
                    const SolidRule rule = random_rule(random, mode, expected);
                    for (const Engine& engine : engines())
                        check_mask(png, expected, rule, engine);
                    CHECK(mask_of(expected, rule) == read_mask(file_of(png), {.rule = rule}).mask);
                }
            }
        }
    }
}

TEST_CASE("the longest row and the longest column are read") {
    Random random(2);
    for (const Size size : {Size{65535, 2}, Size{1, 65535}}) {
        const Samples samples = random_samples(random, size, 6, 16);
        const std::string png = png_of(chunks_of(samples, zlib_stream(filtered_rows(samples, random), 1)));
        CHECK(read_image_size(file_of(png)) == size);
        CHECK(same(read_image(file_of(png)), colours_of(samples)));
    }
}

TEST_CASE("a second thread changes neither the mask nor the errors") {
    // Any bytes are valid filtered rows, which makes a large image cheap.
    Random random(3);
    const Samples header{{2200, 2200}};
    std::string rows((4 * 2200 + 1) * 2200, 0);
    for (int i = 0; i < 20000; ++i)
        rows[random.next() % rows.size()] = static_cast<char>(random.next());
    for (int y = 0; y < 2200; ++y)
        rows[y * (4 * 2200 + 1)] = static_cast<char>(random.between(0, 4));
    const std::string data = zlib_stream(rows, 1);
    const std::string png = png_of(chunks_of(header, data));

    std::vector<double> shares;
    const Mask mask =
        read_mask(file_of(png), {.threads = 2, .progress = [&](double share) { shares.push_back(share); }})
            .mask;
    CHECK(mask.solid == pixels_where(read_by_stb(png), [](Rgba p) { return p.a > 0; }));
    CHECK(std::is_sorted(shares.begin(), shares.end()));
    CHECK((shares.size() > 1 && shares.back() == 1));

    const std::string cut = png.substr(0, png.size() / 2);
    CHECK(refusal(cut, {.threads = 2}) == Containing{"cut short"});
    CHECK(refusal(cut, {.threads = 2}) == refusal(cut));
    const auto give_up = [](double) { throw std::runtime_error("enough"); };
    CHECK(error_of([&] { (void)read_mask(file_of(png), {.threads = 2, .progress = give_up}); }) == "enough");
}

TEST_CASE("a PNG with a flipped bit or without its end is refused") {
    Random random(4);
    const std::string png = png_of(random_samples(random, {19, 11}, 3, 4), random);
    for (const Engine& engine : engines()) {
        for (std::size_t at = 0; at < png.size(); ++at) {
            CAPTURE(at);
            CHECK(refusal(png.substr(0, at), engine) == Containing{"art.png: "});
            for (int bit = 0; bit < 8; ++bit) {
                std::string flipped = png;
                flipped[at] = static_cast<char>(flipped[at] ^ 1 << bit);
                CHECK(refusal(flipped, engine) == Containing{"art.png: "});
            }
        }
    }
}

TEST_CASE("damage that came before the CRC was computed never gives a wrong image") {
    Random random(5);
    const Samples samples = random_samples(random, {40, 30}, 6, 8);
    const Image expected = colours_of(samples);
    const std::string data = zlib_stream(filtered_rows(samples, random));
    for (const Engine& engine : engines()) {
        for (int round = 0; round < 600; ++round) {
            std::string changed = data;
            // The stream's header and its code tables come first, and its checksum last.
            const std::size_t at = round < 100   ? round
                                   : round < 110 ? data.size() - (round - 99)
                                                 : random.next() % data.size();
            changed[at] = static_cast<char>(changed[at] ^ 1 << random.between(0, 7));
            CAPTURE(at);
            try {
                const Image read = decoded(png_of(chunks_of(samples, changed)), engine);
                CHECK(same(read, expected));
            } catch (const Error& error) {
                CHECK(error.problem() == Containing{"damaged"});
            }
            CHECK(refusal(png_of(chunks_of(samples, data.substr(0, at))), engine) ==
                  Containing{"art.png: the PNG is"});
        }
    }
}

TEST_CASE("the oddities of real files change nothing") {
    Random random(6);
    const Samples samples = random_samples(random, {21, 13}, 6, 8);
    const std::string rows = filtered_rows(samples, random);
    std::vector<Chunk> chunks = chunks_of(samples, zlib_stream(rows), 100);
    std::string tail;
    SECTION("transparency beside an alpha channel") {
        chunks.insert(chunks.begin() + 1, {"tRNS", "abcdef"});
    }
    SECTION("a suggested palette") {
        chunks.insert(chunks.begin() + 1, {"PLTE", "abc"});
    }
    SECTION("a long private chunk") {
        chunks.insert(chunks.begin() + 1, {"mkBT", std::string(200'000, 'x')});
    }
    SECTION("an empty data chunk") {
        chunks.insert(chunks.begin() + 2, {"IDAT", ""});
    }
    SECTION("text among the data") {
        chunks.insert(chunks.begin() + 2, {"tEXt", "by me"});
    }
    SECTION("further frames") {
        chunks.insert(chunks.end() - 1, {"fdAT", "frame"});
    }
    SECTION("a byte a chunk") {
        chunks = chunks_of(samples, zlib_stream(rows), 1);
    }
    SECTION("more rows than the image has") {
        chunks = chunks_of(samples, zlib_stream(rows + std::string(9000, 1)));
    }
    SECTION("bytes after the zlib stream") {
        chunks = chunks_of(samples, zlib_stream(rows) + "some padding");
    }
    SECTION("bytes after the closing chunk") {
        tail = "PK\3\4 an archive";
    }
    for (const Engine& engine : engines())
        CHECK(same(decoded(png_of(chunks) + tail, engine), colours_of(samples)));
}

TEST_CASE("the checksum is found wherever the reader's input buffer ends") {
    Random random(7);
    for (int width = 65520; width < 65535; ++width) {
        const Samples samples = random_samples(random, {width, 2}, 0, 8);
        for (const char* extra : {"", "x"}) {
            const std::string data = zlib_stream(filtered_rows(samples, random, "0") + extra, 0);
            CHECK(refusal(png_of(chunks_of(samples, data))) == "no error");
        }
    }
}

TEST_CASE("an index beyond a short palette is opaque black") {
    Random random(8);
    const Samples samples{{3, 1}, 3, 8, false, {0, 1, 200}, {{9, 9, 9, 0}, {1, 2, 3, 40}}};
    CHECK(decoded(png_of(samples, random)).pixels ==
          std::vector<Rgba>{{9, 9, 9, 0}, {1, 2, 3, 40}, {0, 0, 0, 255}});
}

TEST_CASE("a PNG that breaks the format's rules says which") {
    Random random(9);
    const Samples samples = random_samples(random, {8, 8}, 3, 8);
    const std::string rows = filtered_rows(samples, random);
    const std::vector<Chunk> good = chunks_of(samples, zlib_stream(rows));
    const Chunk &header = good[0], &palette = good[1], &alpha = good[2], &data = good[3], &end = good[4];
    CHECK(refusal(png_of({header, data, end})) == Containing{"no palette"});
    CHECK(refusal(png_of({header, {"PLTE", "ab"}, data, end})) == Containing{"palette has a wrong length"});
    CHECK(refusal(png_of({header, palette, data, alpha, end})) == Containing{"transparency follows"});
    CHECK(refusal(png_of({header, palette, {"ABCD", ""}, data, end})) == Containing{"ABCD chunk"});
    CHECK(refusal(png_of({{"CgBI", "1234"}, header, palette, data, end})) == Containing{"Apple"});
    CHECK(refusal(png_of(chunks_of(samples, zlib_stream("\5" + rows.substr(1))))) ==
          Containing{"filter type 5"});
    CHECK(refusal(png_of(chunks_of(samples, zlib_stream(rows.substr(9))))) ==
          Containing{"ends before the image"});
    CHECK(refusal(png_of(good).erase(4, 1)) == Containing{"line ends"});
}

TEST_CASE("a size beyond the limits or beyond the file is refused from the header") {
    const auto claiming = [](Size size) {
        return error_of(
            [&] { (void)read_image_size(file_of(png_of(chunks_of({size}, zlib_stream("tiny"))))); });
    };
    CHECK(claiming({30000, 30000}) == Containing{"cannot hold the 30000x30000 pixels"});
    CHECK(claiming({65536, 1}) == Containing{"65536"});
    CHECK(claiming({40000, 40000}) == Containing{"40000"});
    CHECK(claiming({-1, -1}) == Containing{"4294967295"});
    CHECK(claiming({0, 5}) == Containing{"art.png: "});
}

TEST_CASE("PngSuite's valid files have their published masks, and its invalid ones are refused", "[data]") {
    const std::string table = read_file(data_path("pngsuite/EXPECTED.tsv"));
    int valid = 0;
    for (const std::string_view line : split(table, "\n")) {
        const std::vector<std::string_view> fields = split(line, "\t");
        if (!fields[0].ends_with(".png") || fields[0].starts_with('x')) continue;
        CAPTURE(line);
        const std::string path = data_path("pngsuite/" + std::string(fields[0]));
        const InputFile file = InputFile::open(path);
        CHECK(read_image_size(file).w == parse_integer(fields[1]).value());
        CHECK(read_image_size(file).h == parse_integer(fields[2]).value());
        CHECK(count_set(read_mask(file, {}).mask.solid) == parse_integer(fields[3]).value());
        CHECK(count_set(read_mask(file, {.rule = {.tolerance = 127}}).mask.solid) ==
              parse_integer(fields[4]).value());
        const std::string png = read_file(path);
        for (const Engine& engine : engines())
            CHECK(same(decoded(png, engine), read_by_stb(png)));
        ++valid;
    }
    CHECK(valid == 161);

    int invalid = 0;
    for (const std::string& path : files_in(data_path("pngsuite"), ".png")) {
        if (path[path.rfind('/') + 1] != 'x') continue;
        CAPTURE(path);
        CHECK(refusal(read_file(path)) == Containing{"art.png: "});
        ++invalid;
    }
    CHECK(invalid == 14);
}

TEST_CASE("real art has the colours that stb_image reads", "[data]") {
    const std::vector<std::string> paths = files_in(data_path("art"), ".png");
    REQUIRE(!paths.empty());
    for (const std::string& path : paths) {
        CAPTURE(path);
        CHECK(same(read_image(InputFile::open(path)), read_by_stb(read_file(path))));
    }
}

}  // namespace walkbake::test
