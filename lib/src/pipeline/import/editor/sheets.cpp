#include "sheets.hpp"

#include <walkbake/import/named_file.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace walkbake {
namespace {

std::string colour_key(const std::optional<Rgba>& colour) {
    return colour ? fmt::format("{},{},{}", colour->r, colour->g, colour->b) : "";
}

std::string sheet_key(const Sheet& sheet) {
    const void* embedded = sheet.embedded.empty() ? nullptr : sheet.embedded.data();
    return fmt::format("{} {} {}\n{}", colour_key(sheet.key), embedded, sheet.named_at.file, sheet.reference);
}

std::string solid_key(const SolidChoice& solid) {
    const SolidRule rule = solid.rule();
    std::string colours = colour_key(rule.colour);
    for (const Rgba other : rule.other_colours)
        colours += "+" + colour_key(other);
    return fmt::format("{} {} {} {} {} {} ", static_cast<int>(rule.mode), solid.tolerance.value_or(-1),
                       rule.threshold, colours, rule.colour_tolerance, colour_key(rule.background));
}

}  // namespace

std::string Sheets::path_of(const Sheet& sheet) {
    return find_named_file(session_, sheet.reference, sheet.named_at, map_, &shared_.folders);
}

InputFile Sheets::open(const Sheet& sheet) {
    if (!sheet.embedded.empty()) return InputFile::from_memory(sheet.named_at.file, sheet.embedded);
    const std::string path = path_of(sheet);
    // Opening it would list its folder in search of a hint, anew for each map.
    if (!platform::path_exists(path))
        throw Error(sheet.named_at, "there is no image " + quote(path), "check the path");
    return session_.open(path, sheet.named_at);
}

ImageMask Sheets::read_solid(const Sheet& sheet) {
    const InputFile file = open(sheet);
    ImageMask pixels = read_mask(file, {solid_.rule(), session_.threads(), /*keep_faint=*/!solid_.tolerance});
    if (sheet.key) {
        const SolidRule is_key{.mode = SolidRule::Mode::colour, .colour = *sheet.key};
        const Bitmap keyed = read_mask(file, {is_key, session_.threads()}).mask.solid;
        blend(pixels.mask.solid, keyed, {}, Blend::subtract);
        blend(pixels.faint, keyed, {}, Blend::subtract);
    }
    allowance_.charge(Allowance::words_in(pixels.mask.solid.rect()));
    return pixels;
}

const ImageMask& Sheets::mask_of(const Sheet& sheet) {
    OnceByKey<ImageMask>& cache = sheet.is_shared ? shared_.sheets : masks_;
    return cache.get(solid_key(solid_) + sheet_key(sheet), [&] { return read_solid(sheet); });
}

std::shared_ptr<const ArtSheet> Sheets::art_of(const Sheet& sheet) {
    return art_.get(sheet_key(sheet), [&] {
        std::vector<Rgba> keys;
        for (const std::optional<Rgba>& key : {sheet.key, solid_.background})
            if (key) keys.push_back(key->with_alpha(255));
        auto art = sheet.embedded.empty() ? shared_.art.open(session_, path_of(sheet), sheet.named_at, keys)
                                          : shared_.art.embed(open(sheet), keys);
        allowance_.charge(art->size().area());
        return art;
    });
}

std::optional<Rgba> parse_editor_colour(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 6 && text.size() != 8) return std::nullopt;
    std::uint32_t value = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, value, 16).ptr != end) return std::nullopt;
    if (text.size() == 6) value |= 0xff000000;
    const auto byte = [value](int shift) { return static_cast<std::uint8_t>(value >> shift); };
    return Rgba{byte(16), byte(8), byte(0), byte(24)};
}

Rgba opacity_tint(double opacity) {
    return {255, 255, 255, static_cast<std::uint8_t>(std::lround(std::clamp(opacity, 0.0, 1.0) * 255))};
}

}  // namespace walkbake
