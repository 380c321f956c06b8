#include "png_chunks.hpp"

#include <fmt/format.h>
#include <zlib.h>

namespace walkbake::image {
namespace {

std::uint32_t big_endian(const Byte* bytes) {
    return std::uint32_t{bytes[0]} << 24 | std::uint32_t{bytes[1]} << 16 | std::uint32_t{bytes[2]} << 8 |
           bytes[3];
}

/// 0 if PNG has no such pair of colour type and depth.
int channels_of(int colour_type, int depth) {
    const bool narrow = depth == 1 || depth == 2 || depth == 4;
    const bool whole = depth == 8 || depth == 16;
    switch (colour_type) {
    case 0: return narrow || whole ? 1 : 0;
    case 2: return whole ? 3 : 0;
    case 3: return narrow || depth == 8 ? 1 : 0;
    case 4: return whole ? 2 : 0;
    case 6: return whole ? 4 : 0;
    default: return 0;
    }
}

bool is_letter(Byte c) {
    return (c | 32) >= 'a' && (c | 32) <= 'z';
}

}  // namespace

std::uint32_t crc_32(std::uint32_t crc, std::span<const Byte> bytes) {
    return bytes.empty() ? crc : static_cast<std::uint32_t>(crc32_z(crc, bytes.data(), bytes.size()));
}

PngChunks::PngChunks(const InputFile& file) : cursor_(file) {
    std::array<Byte, png_signature.size()> signature = {};
    if (!cursor_.fill(signature)) throw cut_short(file, "PNG");
    if (std::string(signature.begin(), signature.end()) != png_signature) {
        throw Error({file.path()}, "the PNG's signature is damaged, as by a conversion of line ends",
                    "restore the file, and have version control treat it as binary");
    }
    read_header();
    bool palette_read = false;
    for (open_chunk(); type_ != "IDAT"; open_chunk()) {
        if (type_ == "IEND") throw damage("it has no image data");
        if (type_ == "PLTE") {
            if (has_palette_) read_palette();
            palette_read = true;
        } else if (type_ == "tRNS") {
            // Some programs write one beside an alpha channel, where it means nothing.
            if (!header_.format.has_alpha()) read_transparency();
        } else {
            require_optional();
        }
        close_chunk();
    }
    if (has_palette_ && !palette_read) throw damage("it has no palette");
}

std::size_t PngChunks::read_data(std::span<Byte> out) {
    std::size_t count = 0;
    while (!ended_ && count < out.size()) {
        if (type_ == "IDAT" && left_ > 0) {
            count += read_content(out.subspan(count));
            continue;
        }
        close_chunk();
        ended_ = type_ == "IEND";
        if (ended_) break;
        open_chunk();
        if (type_ == "tRNS" && !header_.format.has_alpha())
            throw damage("its transparency follows its pixels");
        if (type_ != "IDAT" && type_ != "IEND") require_optional();
    }
    return count;
}

std::uint32_t PngChunks::read_number() {
    std::array<Byte, 4> bytes = {};
    if (!cursor_.fill(bytes)) throw cut_short(file(), "PNG");
    return big_endian(bytes.data());
}

void PngChunks::open_chunk() {
    start_ = cursor_.offset();
    left_ = read_number();
    std::array<Byte, 4> type = {};
    if (!cursor_.fill(type)) throw cut_short(file(), "PNG");
    if (!std::all_of(type.begin(), type.end(), is_letter)) {
        throw damage(fmt::format("no chunk starts at byte {}", start_));
    }
    type_.assign(type.begin(), type.end());
    crc_ = crc_32(0, type);
}

std::size_t PngChunks::read_content(std::span<Byte> out) {
    out = out.first(std::min<std::size_t>(out.size(), left_));
    if (!cursor_.fill(out)) throw cut_short(file(), "PNG");
    crc_ = crc_32(crc_, out);
    left_ -= static_cast<std::uint32_t>(out.size());
    return out.size();
}

void PngChunks::close_chunk() {
    while (left_ > 0) {
        const std::span<const Byte> part = cursor_.take(left_);
        if (part.empty()) throw cut_short(file(), "PNG");
        crc_ = crc_32(crc_, part);
        left_ -= static_cast<std::uint32_t>(part.size());
    }
    if (read_number() != crc_ && checksums_count) {
        throw damage(fmt::format("the {} chunk at byte {} fails its CRC", type_, start_));
    }
}

void PngChunks::read_header() {
    open_chunk();
    if (type_ == "CgBI") {
        throw Error({file().path()}, "this PNG was converted to Apple's own variant for an iOS build",
                    "use the original file");
    }
    std::array<Byte, 13> fields = {};
    if (type_ != "IHDR" || left_ != fields.size()) throw damage("it does not start with a header");
    read_content(fields);
    close_chunk();

    const std::uint32_t width = big_endian(&fields[0]);
    const std::uint32_t height = big_endian(&fields[4]);
    require_map_size(width, height, {file().path()});
    header_.size = {static_cast<int>(width), static_cast<int>(height)};

    PixelFormat& format = header_.format;
    const int colour_type = fields[9];
    format.depth = fields[8];
    format.channels = channels_of(colour_type, format.depth);
    if (format.channels == 0) {
        throw damage(fmt::format("there is no colour type {} with a depth of {}", colour_type, format.depth));
    }
    if (fields[10] != 0 || fields[11] != 0 || fields[12] > 1) {
        throw damage("its method of compression, filtering or interlacing is unknown");
    }
    header_.interlaced = fields[12] == 1;
    has_palette_ = colour_type == 3;
    if (has_palette_) {
        // What viewers show for an index beyond the palette.
        format.palette.fill({0, 0, 0, 255});
    } else if (format.indexed()) {
        format.set_greys((1 << format.depth) - 1);
    }
}

void PngChunks::read_palette() {
    std::array<Byte, 3 * 256> bytes = {};
    if (left_ == 0 || left_ % 3 != 0 || left_ > bytes.size()) throw damage("its palette has a wrong length");
    const std::size_t count = read_content(bytes) / 3;
    for (std::size_t i = 0; i < count; ++i) {
        Rgba& colour = header_.format.palette[i];
        colour = {bytes[3 * i], bytes[3 * i + 1], bytes[3 * i + 2], colour.a};
    }
}

void PngChunks::read_transparency() {
    PixelFormat& format = header_.format;
    std::array<Byte, 256> bytes = {};
    const std::size_t count = read_content(bytes);
    if (has_palette_) {
        for (std::size_t i = 0; i < count; ++i)
            format.palette[i].a = bytes[i];
        return;
    }
    // Each channel has 16 bits here, of which the image's depth count.
    if (static_cast<int>(count) != 2 * format.channels) throw damage("its transparency has a wrong length");
    if (format.indexed()) {
        format.palette[bytes[1] & ((1 << format.depth) - 1)].a = 0;
        return;
    }
    format.key.emplace();
    for (int lane = 0; lane < format.lanes(); ++lane) {
        (*format.key)[lane] = bytes[format.depth == 16 ? lane : 2 * lane + 1];
    }
}

void PngChunks::require_optional() const {
    // A capital first letter marks a chunk that the image cannot be read without.
    if (type_[0] <= 'Z')
        throw damage(fmt::format("the {} chunk at byte {} does not belong there", type_, start_));
}

}  // namespace walkbake::image

std::string walkbake::read_png_comment(const InputFile& file) {
    using namespace image;
    // The chunk that follows the header: its length in four bytes, its type, and its content.
    constexpr std::size_t chunk = 33;
    constexpr std::size_t text = chunk + 8 + png_comment_keyword.size();
    const std::string head = file.head(4096);
    if (head.size() < text || !head.starts_with(png_signature) ||
        !head.substr(chunk + 4).starts_with(std::string("tEXt").append(png_comment_keyword)))
        return {};
    std::size_t length = 0;
    for (std::size_t i = chunk; i < chunk + 4; ++i)
        length = length << 8 | static_cast<Byte>(head[i]);
    return head.substr(text, length - png_comment_keyword.size());
}
