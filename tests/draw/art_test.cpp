#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

#include <walkbake/draw/art.hpp>
#include <walkbake/image/write.hpp>
#include <walkbake/import/art.hpp>

#include <bit>

namespace walkbake::test {
namespace {

std::string png_with(const Image& image) {
    StringOutput png;
    write_png(png, image);
    return png.take();
}

struct Put {
    ArtPiece piece;
    Point at;
};

/// Asks each piece in turn what it shows at one pixel.
Rgba plain_colour(const std::vector<Put>& puts, const Image& sheet, Point pixel) {
    Rgba colour;
    for (const auto& [piece, at] : puts) {
        const auto from =
            pixel_in(piece.part, piece.place.inverse()({pixel.x - at.x + 0.5, pixel.y - at.y + 0.5}));
        if (!from || (piece.clip && !piece.clip->contains(pixel))) continue;
        if (piece.sheet && !Rect::at({}, sheet.size).contains(*from)) continue;
        colour = over(tinted(piece.sheet ? sheet.row(from->y)[from->x] : palette::white, piece.tint), colour);
    }
    return colour;
}

TEST_CASE("pieces of art are painted as if each pixel asked every piece") {
    const Folder folder;
    Random random(1);
    const auto any_colour = [&] { return std::bit_cast<Rgba>(static_cast<std::uint32_t>(random.next())); };
    Image image = Image::filled({12, 10});
    for (Rgba& pixel : image.pixels)
        pixel = any_colour();
    Session session;
    const auto sheet = ArtSheets().open(session, folder.write("sheet.png", png_with(image)), {});
    for (int round = 0; round < 60; ++round) {
        Art art;
        std::vector<Put> puts;
        for (int i = 0; i < 6; ++i) {
            ArtPiece piece{i == 0 ? nullptr : sheet,
                           Rect::at(random.point_in({-2, -2, 12, 10}), random.size_up_to(8, 8)),
                           Affine::shift(random.between(-3, 3), random.between(-3, 3))};
            if (i % 3 == 1)
                piece.place = piece.place * Affine::turn(90 * round) *
                              Affine::stretch(random.between(-1, 1) * 2, round % 2 == 0 ? -1 : 1);
            if (i % 2 == 0) piece.tint = any_colour();
            if (i == 5) piece.clip = Rect::at(random.point_in({0, 0, 9, 9}), {14, 12});
            const std::size_t number = art.add(piece);
            const Point at = random.point_in({-5, -5, 20, 20});
            for (int copy = 0; copy < 3; ++copy)
                art.put(number, puts.emplace_back(Put{piece, at + Point{copy * piece.part.w, 0}}).at);
        }
        const Rect view = Rect::at(random.point_in({-9, -9, 12, 12}), {24, 24});
        const int step = 1 + round % 4;
        Image expected = Image::filled({view.w / step, view.h / step});
        for (int y = 0; y < expected.size.h; ++y)
            for (int x = 0; x < expected.size.w; ++x)
                expected.edit_row(y)[x] = plain_colour(
                    puts, image, view.corner() + Point{x * step + step / 2, y * step + step / 2});
        CAPTURE(round);
        CHECK((paint_art(session, art, view, step).pixels == expected.pixels));
    }
}

TEST_CASE("a run decodes a sheet once, and a damaged one only spoils the picture") {
    const Folder folder;
    const Rgba pink{255, 0, 255, 255};
    const std::string png = png_with(Image::filled({4, 4}, pink));
    const std::string path = folder.write("sheet.png", png);
    Session session;
    ArtSheets sheets;
    CHECK(sheets.open(session, path, {}, {pink})->pixels()->pixels.at(0) == Rgba{});
    CHECK(sheets.open(session, path, {})->pixels()->pixels.at(0) == pink);
    folder.write("sheet.png", "gone");
    Art art;
    art.put(art.add({sheets.open(session, path, {}), {0, 0, 4, 4}}), {});
    const std::string cut = folder.write("cut.png", png.substr(0, png.size() - 20));
    art.put(art.add({sheets.open(session, cut, {}), {0, 0, 4, 4}}), {});
    CHECK(paint_art(session, art, {0, 0, 4, 4}).pixels.at(0) == pink);
    CHECK(session.take_messages().at(0) == Containing{"cut.png: note: the picture lacks some art"});
}

}  // namespace
}  // namespace walkbake::test
