#include <walkbake/core/limits.hpp>
#include <walkbake/image/read.hpp>
#include <walkbake/import/art.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace walkbake {
namespace {

// A pixel takes four bytes.
constexpr std::int64_t max_sheet_pixels = limits::map_pixels / 16;
constexpr std::int64_t max_kept_pixels = std::int64_t{1} << 27;

bool is_finite(const Affine& place) {
    return std::isfinite(place.xx + place.xy + place.yx + place.yy + place.dx + place.dy);
}

}  // namespace

std::shared_ptr<const Image> ArtSheet::pixels() const {
    const std::lock_guard lock(guard_);
    if (auto known = in_use_.lock()) return known;
    Image image = read_image(file());
    if (image.size != size_)
        throw Error({path_}, "the image changed while it was being read", "run this again");
    for (const Rgba key : keys_)
        std::replace_if(
            image.pixels.begin(), image.pixels.end(),
            [key](Rgba pixel) { return pixel.with_alpha(255) == key; }, Rgba{});
    auto pixels = std::make_shared<const Image>(std::move(image));
    in_use_ = pixels;
    if ((*pixels_kept_ += size_.area()) <= max_kept_pixels) kept_ = pixels;
    return pixels;
}

std::shared_ptr<ArtSheet> ArtSheets::sheet_of(const InputFile& file, std::vector<Rgba> keys) const {
    const Size size = read_image_size(file);
    if (size.area() > max_sheet_pixels)
        throw Error({file.path()}, fmt::format("{}x{} pixels is too large to hold", size.w, size.h), "");
    auto sheet = std::make_shared<ArtSheet>();
    sheet->path_ = file.path();
    sheet->size_ = size;
    sheet->keys_ = std::move(keys);
    sheet->pixels_kept_ = pixels_kept_;
    return sheet;
}

std::shared_ptr<const ArtSheet> ArtSheets::open(Session& session, const std::string& path,
                                                const Place& named_at, std::vector<Rgba> keys) {
    std::string name = path + "\n";
    for (const Rgba key : keys)
        name += fmt::format("{},{},{} ", key.r, key.g, key.b);
    return by_path_.get(name, [&] {
        // Opening it would list its folder in search of a hint, anew for each map.
        if (!platform::path_exists(path))
            throw Error(named_at, "there is no image " + quote(path), "check the path");
        return sheet_of(session.open(path, named_at), std::move(keys));
    });
}

std::shared_ptr<const ArtSheet> ArtSheets::embed(const InputFile& file, std::vector<Rgba> keys) const {
    std::shared_ptr<ArtSheet> sheet = sheet_of(file, std::move(keys));
    sheet->embedded_ = file;
    return sheet;
}

Rect ArtPiece::reach() const {
    const auto shift = place.whole_shift();
    return shift ? Rect::at(*shift, part.size()) : reach_of(Figure::box(part.size(), place));
}

std::size_t Art::add(ArtPiece piece) {
    if (piece.sheet) {
        const Rect inside = intersection(piece.part, Rect::at({}, piece.sheet->size()));
        piece.place = piece.place * Affine::shift(inside.x - piece.part.x, inside.y - piece.part.y);
        piece.part = inside;
    }
    const bool shows =
        !piece.part.empty() && piece.tint.a > 0 && is_finite(piece.place) && is_finite(piece.place.inverse());
    pieces_.push_back(shows ? std::move(piece) : ArtPiece{nullptr, {}});
    return pieces_.size() - 1;
}

void Art::put(std::size_t piece, Point at) {
    const int width = pieces_[piece].part.w;
    if (width == 0 || std::max(std::abs(at.x), std::abs(at.y)) > limits::coordinate) return;
    ArtRun* last = runs_.empty() ? nullptr : &runs_.back();
    if (last != nullptr && last->piece == piece && at == last->at + Point{last->count * width, 0}) {
        ++last->count;
    } else {
        runs_.push_back({static_cast<std::uint32_t>(piece), at});
    }
}

std::shared_ptr<const Art> shared_unless_empty(Art art) {
    return art.runs().empty() ? nullptr : std::make_shared<const Art>(std::move(art));
}

void note_lacking_art(Session& session, const Error& error) {
    session.note(error.place(), "the picture lacks some art: " + error.problem());
}

}  // namespace walkbake
