#include "tile_data.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/base64.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include <charconv>
#include <climits>

namespace walkbake::tiled {
namespace {

constexpr const char* restore = "restore the file, or open it in Tiled and save it again";

/// Fills as much of its argument as the data has left, and returns how many items that was.
template <class T>
using Source = std::function<std::size_t(std::span<T>)>;

template <class T, class Stored>
Source<T> stored_source(std::vector<Stored> items) {
    return [items = std::move(items), done = std::size_t{0}](std::span<T> out) mutable {
        const std::size_t count = std::min(out.size(), items.size() - done);
        for (std::size_t i = 0; i < count; ++i)
            out[i] = static_cast<T>(items[done++]);
        return count;
    };
}

[[noreturn]] void fail_damaged(const Element& owner, std::string_view reason) {
    owner.fail(fmt::format("the layer's compressed data is damaged: {}", lower(reason)), restore);
}

/// Takes both zlib and gzip. `packed` must outlive the source.
Source<std::byte> inflate_source(std::span<const std::byte> packed, const Element& owner) {
    const std::shared_ptr<z_stream> stream(new z_stream{}, [](z_stream* ended) {
        inflateEnd(ended);
        delete ended;
    });
    constexpr int either_header = 32;
    if (inflateInit2(stream.get(), MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
    stream->next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream->avail_in = static_cast<uInt>(std::min<std::size_t>(packed.size(), UINT_MAX));
    return [stream, &owner, status = Z_OK](std::span<std::byte> out) mutable {
        stream->next_out = reinterpret_cast<Bytef*>(out.data());
        stream->avail_out = static_cast<uInt>(out.size());
        while (status == Z_OK && stream->avail_out > 0)
            status = inflate(stream.get(), Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            fail_damaged(owner, stream->msg ? stream->msg : "it is cut short");
        }
        return out.size() - stream->avail_out;
    };
}

/// `packed` must outlive the source.
Source<std::byte> zstd_source(std::span<const std::byte> packed, const Element& owner) {
    const std::shared_ptr<ZSTD_DStream> stream(ZSTD_createDStream(), ZSTD_freeDStream);
    if (!stream) throw std::bad_alloc();
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    return [stream, &owner, in, frame_ended = false](std::span<std::byte> bytes) mutable {
        ZSTD_outBuffer out{bytes.data(), bytes.size(), 0};
        while (out.pos < out.size && !(frame_ended && in.pos == in.size)) {
            const std::size_t before = in.pos + out.pos;
            const std::size_t status = ZSTD_decompressStream(stream.get(), &out, &in);
            if (ZSTD_isError(status) != 0) fail_damaged(owner, ZSTD_getErrorName(status));
            frame_ended = status == 0;
            if (!frame_ended && in.pos + out.pos == before) fail_damaged(owner, "it is cut short");
        }
        return out.pos;
    };
}

Source<Gid> base64_source(std::string_view text, const Chunk& chunk) {
    const auto packed = std::make_shared<std::vector<std::byte>>(decode_base64(text, chunk.data));
    const std::string compression = lower(chunk.format.text("compression").value_or(""));
    Source<std::byte> bytes;
    if (compression.empty()) {
        bytes = stored_source<std::byte>(std::move(*packed));
    } else if (compression == "zlib" || compression == "gzip") {
        bytes = inflate_source(*packed, chunk.data);
    } else if (compression == "zstd") {
        bytes = zstd_source(*packed, chunk.data);
    } else {
        chunk.format.fail("unknown compression " + quote(compression),
                          "save the map with zlib, gzip, zstd or no compression");
    }
    return [packed, bytes, &chunk](std::span<Gid> out) {
        const std::size_t count = bytes(std::as_writable_bytes(out));
        if (count % sizeof(Gid) != 0) chunk.data.fail("the layer's data ends within a tile", restore);
        static_assert(std::endian::native == std::endian::little);
        return count / sizeof(Gid);
    };
}

Source<Gid> csv_source(std::string_view text, const Element& owner) {
    return [at = text.data(), end = text.data() + text.size(), &owner](std::span<Gid> out) mutable {
        const auto separates = [](char c) {
            return c == ',' || c == '\n' || c == ' ' || c == '\t' || c == '\r';
        };
        for (std::size_t count = 0; count < out.size(); ++count) {
            // Nearly all of a collision layer is single digits.
            if (end - at > 2 && at[0] == ',' && at[2] == ',' && at[1] >= '0' && at[1] <= '9') {
                out[count] = static_cast<Gid>(at[1] - '0');
                at += 2;
                continue;
            }
            at = std::find_if_not(at, end, separates);
            if (at == end) return count;
            const auto [next, error] = std::from_chars(at, end, out[count]);
            if (error != std::errc{} || (next != end && !separates(*next))) {
                const std::string_view word(at, std::find_if(at, end, separates));
                owner.fail(quote(word.substr(0, 24)) + " in the layer's data is not a tile number", restore);
            }
            at = next;
        }
        return out.size();
    };
}

Source<Gid> source_of(const Chunk& chunk) {
    if (chunk.data.json()) {
        const Json data = chunk.data.json()->at("data");
        if (data.is(Json::Kind::string)) return base64_source(data.string(), chunk);
        // Some tools write the flags' top bit as a sign.
        return stored_source<Gid>(data.integers(INT32_MIN, UINT32_MAX));
    }
    const std::string encoding = lower(chunk.format.text("encoding").value_or(""));
    if (encoding == "base64") return base64_source(chunk.data.content(), chunk);
    if (encoding == "csv") return csv_source(chunk.data.content(), chunk.data);
    if (!encoding.empty()) {
        chunk.format.fail("unknown encoding " + quote(encoding), "save the map as CSV or Base64");
    }
    std::vector<Gid> gids;
    for (const Element& tile : chunk.data.children("tile", nullptr)) {
        gids.push_back(static_cast<Gid>(tile.integer("gid", 0, UINT32_MAX).value_or(0)));
    }
    return stored_source<Gid>(std::move(gids));
}

Rect chunk_cells(const Element& chunk, Point corner) {
    const Size size{chunk.required("width", 0, limits::map_side),
                    chunk.required("height", 0, limits::map_side)};
    return Rect::at(corner, size);
}

}  // namespace

std::vector<Chunk> chunks_of(const Element& layer, bool infinite) {
    const auto data = layer.json() ? layer : layer.child("data");
    constexpr int far = limits::coordinate;
    std::vector<Chunk> chunks;
    if (!data) return chunks;
    for (const Element& chunk : data->children("chunk", "chunks")) {
        const Point corner{chunk.required("x", -far, far), chunk.required("y", -far, far)};
        chunks.push_back({chunk_cells(chunk, corner), chunk, *data});
    }
    const bool has_tiles = data->has("data") || data->has("tile") || !trim(data->content()).empty();
    // Before Tiled 0.10 a layer could be moved by whole tiles.
    const Point corner{static_cast<int>(layer.integer("x", -far, far).value_or(0)),
                       static_cast<int>(layer.integer("y", -far, far).value_or(0))};
    if (chunks.empty() && (has_tiles || !infinite))
        chunks.push_back({chunk_cells(layer, corner), *data, *data});
    return chunks;
}

void for_each_row(const Chunk& chunk, const std::function<void(int y, std::span<const Gid> row)>& visit) {
    const Rect cells = chunk.cells;
    const Source<Gid> read = source_of(chunk);
    std::vector<Gid> row(cells.w);
    for (int y = 0; y < cells.h; ++y) {
        if (const std::size_t count = read(row); count < row.size()) {
            chunk.data.fail(
                fmt::format("the layer's data holds {} tiles, fewer than its stated size of {}x{}",
                            y * row.size() + count, cells.w, cells.h),
                restore);
        }
        visit(cells.y + y, row);
    }
    if (Gid extra = 0; read({&extra, 1}) != 0) {
        chunk.data.fail(
            fmt::format("the layer's data runs past its stated size of {}x{} tiles", cells.w, cells.h),
            restore);
    }
}

std::vector<std::byte> decode_base64(std::string_view text, const Element& owner) {
    Base64Decoded decoded = from_base64(text);
    if (decoded.stray) owner.fail(quote({&*decoded.stray, 1}) + " cannot be part of base64 data", restore);
    return std::move(decoded.bytes);
}

}  // namespace walkbake::tiled
