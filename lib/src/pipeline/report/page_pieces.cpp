#include "page_pieces.hpp"

#include "page_packing.hpp"

#include <walkbake/core/bitmap.hpp>
#include <walkbake/io/base64.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <tuple>

namespace walkbake::page {
namespace {

/// Whole numbers in as few bytes as they need: seven bits in each, the lowest first.
class NumberStream {
public:
    void add(std::uint32_t number) {
        for (; number >= 0x80; number >>= 7)
            bytes_.push_back(static_cast<std::uint8_t>(number | 0x80));
        bytes_.push_back(static_cast<std::uint8_t>(number));
    }
    /// With the sign in the lowest bit.
    void add_signed(int number) { add(static_cast<std::uint32_t>(number << 1 ^ number >> 31)); }

    [[nodiscard]] std::span<const std::uint8_t> bytes() const { return bytes_; }

private:
    std::vector<std::uint8_t> bytes_;
};

/// All of a piece but where it lies in its sheet, which is all that most tiles of a map differ in.
auto manner_of(const ArtPiece& piece) {
    const auto [xx, xy, yx, yy, dx, dy] = piece.place;
    const auto [x, y, w, h] = piece.clip.value_or(Rect{0, 0, -1, -1});
    return std::tuple(piece.sheet.get(), piece.part.w, piece.part.h, std::bit_cast<std::uint32_t>(piece.tint),
                      std::array{xx, xy, yx, yy, dx, dy}, std::array{x, y, w, h});
}

std::size_t place_among(std::span<const SheetUse> sheets, const ArtPiece& piece) {
    const auto is_its = [&](const SheetUse& use) { return use.sheet == piece.sheet; };
    return std::find_if(sheets.begin(), sheets.end(), is_its) - sheets.begin();
}

void write_manner(JsonWriter& json, const ArtPiece& piece, std::span<const SheetUse> sheets) {
    json.field("sheet", piece.sheet ? std::optional(place_among(sheets, piece)) : std::nullopt);
    json.field("w", piece.part.w).field("h", piece.part.h).field("reach", piece.reach());
    json.field("tint", std::bit_cast<std::uint32_t>(piece.tint)).field("clip", piece.clip);
    // Rounded, it might choose other pixels than a picture does.
    const auto [xx, xy, yx, yy, dx, dy] = piece.place.inverse();
    json.key("back").raw(fmt::format("[{},{},{},{},{},{}]", xx, xy, yx, yy, dx, dy));
}

/// Each run is its piece, with two bits that say whether a count follows, and a step from the end of the
/// last.
NumberStream numbers_of_runs(const Art& art) {
    NumberStream numbers;
    Point end;
    for (const ArtRun& run : art.runs()) {
        numbers.add(run.piece << 2 | (run.count > 1 ? 2U : 0U) | (run.at != end ? 1U : 0U));
        if (run.count > 1) numbers.add(static_cast<std::uint32_t>(run.count));
        if (run.at != end) {
            numbers.add_signed(run.at.x - end.x);
            numbers.add_signed(run.at.y - end.y);
        }
        end = run.at + Point{run.count * art.pieces()[run.piece].part.w, 0};
    }
    return numbers;
}

/// As a PNG in base64, with all but the pixels that are `used` left clear.
std::string thinned(const ArtSheet& sheet, const Bitmap& used) {
    const std::shared_ptr<const Image> whole = sheet.pixels();
    Image image = Image::filled(sheet.size());
    for (int y = 0; y < used.height(); ++y)
        for_each_run(used.row(y), [&](int begin, int end) {
            std::copy_n(whole->row(y).begin() + begin, end - begin, image.edit_row(y).begin() + begin);
        });
    return png_base64(image);
}

/// In base64. To encode an image takes time, so a file that browsers can read goes as it is, unless it is
/// heavy and little of it is used.
std::string image_of(const SheetUse& use) {
    constexpr int little_share = 5;
    Bitmap used(use.sheet->size());
    for (const Rect part : use.parts)
        fill(used, part);
    const InputFile file = use.sheet->file();
    const std::string bytes = file.head(file.size());
    const bool is_for_browsers = bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8");
    if (!is_for_browsers) return thinned(*use.sheet, used);
    std::string image = to_base64(bytes);
    const std::int64_t area = used.size().area();
    const bool is_heavy = std::ssize(bytes) >= std::max<std::int64_t>(64 << 10, area / 4);
    if (!is_heavy || count_set(used) > area / little_share) return image;
    std::string less = thinned(*use.sheet, used);
    return less.size() < image.size() ? less : image;
}

}  // namespace

std::vector<SheetUse> sheets_of(const Art& art) {
    std::vector<SheetUse> sheets;
    for (const ArtPiece& piece : art.pieces()) {
        if (!piece.sheet) continue;
        const std::size_t place = place_among(sheets, piece);
        if (place == sheets.size()) sheets.push_back({piece.sheet});
        sheets[place].parts.push_back(piece.part);
    }
    return sheets;
}

void write_pieces(JsonWriter& json, const Art& art) {
    std::map<decltype(manner_of(std::declval<ArtPiece>())), std::uint32_t> known;
    std::vector<const ArtPiece*> manners;
    NumberStream pieces;
    for (const ArtPiece& piece : art.pieces()) {
        const auto [manner, is_new] =
            known.try_emplace(manner_of(piece), static_cast<std::uint32_t>(known.size()));
        if (is_new) manners.push_back(&piece);
        pieces.add(manner->second);
        pieces.add_signed(piece.part.x);
        pieces.add_signed(piece.part.y);
    }
    const std::vector<SheetUse> sheets = sheets_of(art);
    StringOutput text;
    JsonWriter list(text);
    write_objects(list, manners, [&](const ArtPiece* piece) { write_manner(list, *piece, sheets); });

    write_packed<char>(json.begin_object().key("manners"), text.take());
    write_packed(json.key("pieces"), pieces.bytes());
    write_packed(json.field("runCount", art.runs().size()).key("runs"), numbers_of_runs(art).bytes());
    json.end_object();
}

void write_sheet(JsonWriter& json, Session& session, const SheetUse& use) {
    std::string image;
    try {
        image = image_of(use);
    } catch (const Error& error) {
        note_lacking_art(session, error);
        json.null();
        return;
    }
    std::vector<std::uint32_t> keys;
    for (const Rgba key : use.sheet->keys())
        keys.push_back(std::bit_cast<std::uint32_t>(key));
    // Base64 needs no escapes, and this is most of a page.
    json.begin_object().field("keys", keys).key("image").raw('"' + image + '"').end_object();
}

}  // namespace walkbake::page
