#include "makers.hpp"
#include "support/catch.hpp"

#include <walkbake/image/write.hpp>

namespace walkbake::test {
using std::string_literals::operator""s;

namespace {

std::vector<Rgba> pixels_of(const std::string& bytes) {
    CHECK(looks_like_image(bytes.substr(0, 32)));
    return read_image(file_of(bytes)).pixels;
}

/// Each start of `bytes` is refused, or gives the whole image.
void check_cuts(const std::string& bytes) {
    const Image whole = read_image(file_of(bytes));
    for (std::size_t length = 0; length < bytes.size(); ++length) {
        CAPTURE(length, bytes.size());
        try {
            const Image read = read_image(file_of(std::string_view(bytes).substr(0, length)));
            CHECK(same(read, whole));
        } catch (const Error& error) {
            CHECK(error.place().file == "art.png");
        }
    }
}

/// Two pixels: red, and a transparent one.
const std::string gif = "GIF89a\2\0\1\0\x80\0\0"s + "\xFF\0\0\0\0\xFF"s + "!\xF9\4\1\0\0\1\0"s +
                        ",\0\0\0\0\2\0\1\0\0"s + "\2\2\x44\x0A\0;"s;
/// Two pixels, a channel at a time.
const std::string psd =
    "8BPS\0\1\0\0\0\0\0\0\0\3"s + "\0\0\0\1\0\0\0\2\0\x08\0\3"s + std::string(14, 0) + "\1\2\3\4\5\6";

}  // namespace

TEST_CASE("BMP, TGA and JPEG are read whatever their name, and never from half a file") {
    Random random(1);
    const Image image = colours_of(random_samples(random, {23, 17}, 6, 8));
    for (const std::string_view format : {"BMP", "TGA", "JPEG"}) {
        CAPTURE(format);
        const std::string bytes = written_by_stb(image, format);
        const Image expected = format == "JPEG" ? read_by_stb(bytes) : image;
        CHECK(read_image_size(file_of(bytes)) == image.size);
        CHECK(pixels_of(bytes) == expected.pixels);
        const SolidRule rule{SolidRule::Mode::dark, 30};
        CHECK(read_mask(file_of(bytes), {.rule = rule}).mask.solid ==
              pixels_where(expected, [&](Rgba p) { return rule.is_solid(p); }));
        check_cuts(bytes);
    }
}

TEST_CASE("so are GIF, PSD and a TGA without compression") {
    const std::string tga = "\0\0\3\0\0\0\0\0\0\0\0\0\x90\0\2\0\x08\x20"s + std::string(288, '\xFF');
    CHECK(read_mask(file_of(gif), {}).mask.solid == drawn({"#."}));
    CHECK(pixels_of(gif)[0] == Rgba{255, 0, 0, 255});
    CHECK(pixels_of(psd) == std::vector<Rgba>{{1, 3, 5, 255}, {2, 4, 6, 255}});
    CHECK(pixels_of(tga) == std::vector(288, white));
    for (const std::string& bytes : {gif, psd, tga})
        check_cuts(bytes);
}

TEST_CASE("a BMP may be stored from the top") {
    std::string bmp = written_by_stb({{1, 2}, {black, white}}, "BMP");
    CHECK(pixels_of(bmp.replace(22, 4, "\xFE\xFF\xFF\xFF")) == std::vector{white, black});
}

TEST_CASE("a size that stb_image should not be given is refused first") {
    const auto tga = [](const char* sides) {
        return "\0\0\x0A\0\0\0\0\0\0\0\0\0"s + sides + "\x20\x08" + "pixels";
    };
    CHECK(refusal(tga("\1\x40\1\x40")) ==
          Containing{"the limit for that format is 134217728 pixels; save it as PNG"});
    CHECK(refusal(tga("\1\x20\1\x20")) == Containing{"cannot hold the 8193x8193 pixels"});
}

TEST_CASE("all six Netpbm formats are read") {
    const std::vector<Rgba> expected = {black, white, white, black};
    for (const std::string& bytes : {
             "P1\n2 2\n1 0\n0 1\n"s,
             "P1 2 2 1001"s,
             "P2\r\n# made on Windows\r\n2 2\r\n15\r\n0 15\r\n15 0\r\n"s,
             "P3 2 2 9  0 0 0  9 9 9\n9 9 9  0 0 0\n"s,
             "P4\n2 2\n\xBF\x40"s,
             "P5\n# CREATOR: map_saver\n2 2\n255\n\0\xFF\xFF\0"s,
             "P5 2 2 1\n\0\1\1\0"s,
             "P5 2#width\n2 65535\n\0\xFF\xFF\0\xFF\xFF\0\0"s,
             "P6\t2\t2\t100\t\0\0\0dddddd\0\0\0"s,
         }) {
        CAPTURE(bytes);
        CHECK(pixels_of(bytes) == expected);
        check_cuts(bytes);
    }
    CHECK(pixels_of("P5\r\n2 2\r\n255\r\n\0\xFF\xFF\0"s) == expected);
    CHECK(pixels_of("P5 1 1 255\n\n") == std::vector<Rgba>{{10, 10, 10, 255}});
    CHECK(pixels_of("P3 1 1 1000 0 500 1000") == std::vector<Rgba>{{0, 128, 255, 255}});
    check_cuts("P2 2 1 255 7 123\n");

    CHECK(refusal("P2 1 1 9 10 ") == Containing{"above its stated largest value"});
    CHECK(refusal("P2 1 1 0 0 ") == Containing{"not from 1 to 65535"});
    CHECK(refusal("P2 1 x") == Containing{"byte 5 should be a digit"});
    CHECK(refusal("P1 1 1 2") == Containing{"0 or 1"});
    CHECK(refusal("P5 30000 30000 255 abc") == Containing{"cannot hold"});
    CHECK(refusal("P4 99999999999999999999999 1 ") == Containing{"art.png: "});
}

TEST_CASE("a format that cannot be read is named") {
    CHECK(refusal("RIFF1234WEBPVP8L") ==
          "art.png: this is a WebP image, which walkbake cannot read; export it as PNG");
    CHECK(refusal("1234\xE0\xA5\1") == Containing{"an Aseprite file"});
    CHECK(refusal("II*\0\x08"s) == Containing{"a TIFF image"});
    CHECK(refusal("<?xml version=\"1.0\"?>\n<!-- a drawing -->\n<svg>") == Containing{"an SVG drawing"});
    CHECK(refusal("") == Containing{"the file is empty"});
    CHECK(refusal("some words") == Containing{"not an image"});
    CHECK(looks_like_image("RIFF1234WEBPVP8L"));
    for (const std::string& other :
         {"{\"layers\": []}"s, "<?xml version=\"1.0\"?><map>"s, "type octile\n"s, "image: map.pgm\n"s,
          "BMX: a track of a game\n"s, "{\0\n\0 \0 \0\"\0l\0a\0y\0 \0"s, ""s}) {
        CHECK(!looks_like_image(other));
    }
}

TEST_CASE("stb_image reads back a written picture") {
    Random random(2);
    for (const int colour_type : {2, 6, 3}) {
        for (const Size size : {Size{1, 1}, Size{67, 5}, Size{400, 300}}) {
            const Image image = colours_of(random_samples(random, size, colour_type, 8));
            StringOutput out;
            write_png(out, image);
            const std::string png = out.take();
            CHECK(same(read_by_stb(png), image));
            CHECK(same(read_image(file_of(png)), image));
        }
    }
}

TEST_CASE("a written mask reads back as itself") {
    Random random(3);
    for (const Size size : {Size{1, 1}, Size{7, 3}, Size{64, 2}, Size{65, 9}, Size{1001, 700}}) {
        const Mask mask{noise(random, size, 40)};
        StringOutput out;
        write_png(out, mask.solid, black, {});
        const std::string png = out.take();
        CHECK(read_mask(file_of(png), {}).mask == mask);
        CHECK(pixels_where(read_by_stb(png), [](Rgba p) { return p == black; }) == mask.solid);
        write_pbm(out, mask);
        CHECK(read_mask(file_of(out.take()), {.rule = {SolidRule::Mode::dark}}).mask == mask);
    }
    StringOutput out;
    write_pbm(out, {drawn({"#........#", ".#........"})});
    CHECK(out.take() == "P4\n10 2\n\x80\x40\x40\0"s);
}

TEST_CASE("a PSD that says it has no flattened image is refused") {
    const auto with_version_info = [](char has_real_merged_data) {
        // The resource before it has a name and data of odd lengths.
        const std::string resources = "8BIM\x03\xED\2ab\0\0\0\0\1x\0"s + "8BIM\x04\x21\0\0\0\0\0\5\0\0\0\1"s +
                                      has_real_merged_data + '\0';
        return psd.substr(0, 33) + static_cast<char>(resources.size()) + resources + psd.substr(34);
    };
    CHECK(pixels_of(with_version_info(1)) == pixels_of(psd));
    CHECK(refusal(with_version_info(0)) == Containing{"Maximize Compatibility"});
}

TEST_CASE("a painting program's archive is named, however it is packed") {
    const std::string packed = "PK\3\4" + std::string(5000, 'x') + "PK\1\2";
    CHECK(looks_like_image(packed.substr(0, 32)));
    CHECK(refusal(packed + "maindoc.xml") == Containing{"a Krita file"});
    CHECK(refusal(packed + "stack.xml") == Containing{"an OpenRaster file"});
    CHECK(refusal(packed + "walls.png") == Containing{"a ZIP archive"});
}

TEST_CASE("the pixel nearest to solid is found under each rule") {
    const Rgba almost_red{254, 0, 0, 255};
    const Rgba grey{130, 130, 130, 255};
    StringOutput out;
    write_png(out, {{4, 1}, {{255, 0, 0, 0}, white, almost_red, grey}}, "a comment");
    const std::string bytes = out.take();
    const InputFile file = file_of(bytes);
    CHECK(nearest_to_solid(file, {.mode = SolidRule::Mode::colour, .colour = {255, 0, 0}}) == almost_red);
    CHECK(nearest_to_solid(file, {.mode = SolidRule::Mode::dark, .threshold = 10}) == almost_red);
    CHECK(nearest_to_solid(file, {.mode = SolidRule::Mode::light, .threshold = 200, .background = white}) ==
          grey);
    CHECK(read_png_comment(file) == "a comment");
    CHECK(read_png_comment(file_of(psd)).empty());
}

}  // namespace walkbake::test
