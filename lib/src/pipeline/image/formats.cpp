#include "decoder.hpp"

#include <fmt/format.h>

#include <cstring>

namespace walkbake::image {
namespace {

using std::string_view_literals::operator""sv;

bool has_at(std::string_view head, std::size_t offset, std::string_view text) {
    return head.size() >= offset && head.substr(offset).starts_with(text);
}

bool is_any_at(std::string_view head, std::size_t offset, std::string_view choices) {
    return offset < head.size() && choices.find(head[offset]) != std::string_view::npos;
}

/// Loosely, so that a mangled signature is reported as that.
bool is_png(std::string_view head) {
    return head.starts_with("\x89PN") || (has_at(head, 1, "PNG") && is_any_at(head, 4, "\r\n"));
}

bool is_netpbm(std::string_view head) {
    return head.starts_with('P') && is_any_at(head, 1, "123456") && is_any_at(head, 2, " \t\r\n#");
}

bool is_npy(std::string_view head) {
    return head.starts_with("\x93NUMPY");
}

bool is_bmp(std::string_view head) {
    return head.starts_with("BM") && has_at(head, 15, "\0\0\0"sv);
}

/// TGA has no signature, but its header has few possible values: a palette or none, the kind, bits a pixel.
bool is_tga(std::string_view head) {
    const bool indexed = is_any_at(head, 1, "\1") && is_any_at(head, 2, "\1\x09");
    const bool direct =
        has_at(head, 1, "\0"sv) && is_any_at(head, 2, "\2\3\x0A\x0B") && has_at(head, 5, "\0\0"sv);
    return (indexed || direct) && is_any_at(head, 16, "\x08\x0F\x10\x18\x20");
}

struct StbFormat {
    std::string_view name;
    int densest;  ///< The most pixels that a byte can hold.
};

std::optional<StbFormat> stb_format(std::string_view head) {
    if (head.starts_with("\xFF\xD8\xFF")) return StbFormat{"JPEG", 1024};
    if (head.starts_with("GIF87a") || head.starts_with("GIF89a")) return StbFormat{"GIF", 4096};
    if (head.starts_with("8BPS")) return StbFormat{"PSD", 64};
    if (is_bmp(head)) return StbFormat{"BMP", 8};
    if (is_tga(head)) return StbFormat{"TGA", 64};
    return std::nullopt;
}

struct Signature {
    std::size_t offset;
    std::string_view bytes;
    std::string_view name;
};

constexpr Signature unreadable_formats[] = {
    {8, "WEBP", "a WebP image"},
    {4, "\xE0\xA5", "an Aseprite file"},
    {0, "II*\0"sv, "a TIFF image"},
    {0, "MM\0*"sv, "a TIFF image"},
    {4, "ftypavi", "an AVIF image"},
    {4, "ftyphei", "a HEIF image"},
    {4, "ftypmif1", "a HEIF image"},
    {0, "\xFF\x0A", "a JPEG XL image"},
    {4, "JXL ", "a JPEG XL image"},
    {4, "jP  ", "a JPEG 2000 image"},
    {0, "qoif", "a QOI image"},
    {0, "DDS ", "a DDS texture"},
    {0, "\xABKTX", "a KTX texture"},
    {0, "v/1\1", "an OpenEXR image"},
    {0, "#?RADIANCE", "a Radiance HDR image"},
    {0, "P7\n", "a PAM image"},
    {0, "gimp xcf", "a GIMP file"},
    {0, "%PDF", "a PDF document"},
};

Error unreadable_error(const InputFile& file, std::string_view what) {
    return {{file.path()}, fmt::format("this is {}, which walkbake cannot read", what), "export it as PNG"};
}

bool is_zip(std::string_view head) {
    return head.starts_with("PK\3\4");
}

/// The files of some painting programs are archives. What says so may be compressed and lie anywhere, but
/// the names of the members stand in plain at the end.
Error archive_error(const InputFile& file) {
    std::string names(std::min<std::uint64_t>(file.size(), 1 << 20), '\0');
    names.resize(file.read(file.size() - names.size(), std::as_writable_bytes(std::span(names))));
    if (names.find("maindoc.xml") != names.npos) return unreadable_error(file, "a Krita file");
    if (names.find("stack.xml") != names.npos) return unreadable_error(file, "an OpenRaster file");
    if (names.find(".npy") != names.npos)
        return {{file.path()},
                "this is a NumPy archive, which walkbake cannot read",
                "save one array with numpy.save"};
    return {{file.path()}, "this is a ZIP archive, which walkbake cannot read", "unpack it first"};
}

std::optional<std::string_view> unreadable_format(std::string_view head) {
    for (const Signature& signature : unreadable_formats) {
        if (has_at(head, signature.offset, signature.bytes)) return signature.name;
    }
    const bool markup = head.starts_with('<') || head.starts_with("\xEF\xBB\xBF<");
    if (markup && head.find("<svg") != std::string_view::npos) return "an SVG drawing";
    return std::nullopt;
}

constexpr const char* restore = "restore it from version control, or export it again";

}  // namespace

std::unique_ptr<Decoder> open_image(const InputFile& file) {
    const std::string head = file.head(1024);
    if (is_png(head)) return open_png(file);
    if (is_netpbm(head)) return open_netpbm(file);
    if (is_npy(head)) return open_npy(file);
    if (head.starts_with("8BPS")) require_flattened_image(file);
    if (const auto format = stb_format(head)) return open_with_stb(file, format->name, format->densest);
    if (const auto name = unreadable_format(head)) throw unreadable_error(file, *name);
    if (is_zip(head)) throw archive_error(file);
    if (head.empty()) throw Error({file.path()}, "the file is empty", restore);
    throw Error({file.path()}, "this is not an image that walkbake can read",
                "use PNG, JPEG, BMP, TGA, GIF, PSD, PBM, PGM, PPM or NPY");
}

Error damaged(const InputFile& file, std::string_view name, std::string_view problem) {
    return {{file.path()}, fmt::format("the {} is damaged: {}", name, problem), restore};
}

Error cut_short(const InputFile& file, std::string_view name) {
    return {{file.path()}, fmt::format("the {} is cut short at byte {}", name, file.size()), restore};
}

Error too_short_for(const InputFile& file, std::string_view name, Size size) {
    return {{file.path()},
            fmt::format("the {} is cut short: {} bytes cannot hold the {}x{} pixels that it states", name,
                        file.size(), size.w, size.h),
            restore};
}

void PixelFormat::set_greys(int white) {
    for (int value = 0; value <= white; ++value) {
        const auto grey = static_cast<Byte>(value * 255 / white);
        palette[value] = {grey, grey, grey, 255};
    }
}

LaneSplitter::LaneSplitter(int width, const PixelFormat& format, Lanes wanted, const Kernels& kernels)
    : width_(width), lanes_(format.lanes()), lane_bytes_(format.lane_bytes(width)), wanted_(wanted),
      kernels_(kernels), padded_(lanes_ * lane_bytes_ + slack), planes_(lanes_ * (lane_bytes_ + slack)) {}

Row LaneSplitter::split(int y, const void* pixels) {
    std::memcpy(padded_.data(), pixels, padded_.size() - slack);
    Row row{.y = y, .count = width_};
    for (int lane = 0; lane < lanes_; ++lane) {
        if (!wanted_[lane]) continue;
        Byte* const plane = &planes_[lane * (lane_bytes_ + slack)];
        kernels_.pick_lane(padded_.data(), lanes_, lane, lane_bytes_, plane);
        row.lanes[lane] = plane;
    }
    return row;
}

}  // namespace walkbake::image

namespace walkbake {

bool looks_like_image(std::string_view head) {
    return image::is_png(head) || image::is_netpbm(head) || image::is_npy(head) || image::stb_format(head) ||
           image::unreadable_format(head) || image::is_zip(head);
}

Size read_image_size(const InputFile& file) {
    return image::open_image(file)->size;
}

}  // namespace walkbake
