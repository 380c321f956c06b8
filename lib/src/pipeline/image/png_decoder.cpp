#include "png_chunks.hpp"

#include <fmt/format.h>

#include <cstring>

namespace walkbake::image {
namespace {

/// A lattice of pixels that is stored as an image of its own.
struct Pass {
    Point first;
    Point step;
    Size size = {};
    std::size_t row_bytes = 0;  ///< With the filter type in front.
};

std::vector<Pass> passes_of(const PngHeader& header) {
    std::vector<Pass> passes = {{{0, 0}, {1, 1}}};
    if (header.interlaced) {
        passes = {{{0, 0}, {8, 8}}, {{4, 0}, {8, 8}}, {{0, 4}, {4, 8}}, {{2, 0}, {4, 4}},
                  {{0, 2}, {2, 4}}, {{1, 0}, {2, 2}}, {{0, 1}, {1, 2}}};
    }
    for (Pass& pass : passes) {
        pass.size = {ceil_div(header.size.w - pass.first.x, pass.step.x),
                     ceil_div(header.size.h - pass.first.y, pass.step.y)};
        pass.row_bytes =
            1 + static_cast<std::size_t>(header.format.lane_bytes(pass.size.w)) * header.format.lanes();
    }
    std::erase_if(passes, [](const Pass& pass) { return pass.size.area() == 0; });
    return passes;
}

std::uint64_t bytes_of(std::span<const Pass> passes) {
    std::uint64_t bytes = 0;
    for (const Pass& pass : passes)
        bytes += std::uint64_t{pass.row_bytes} * pass.size.h;
    return bytes;
}

/// Whole rows of one pass: enough to hide the cost of a call to the inflater, and few enough to stay in
/// cache. A small image takes small pieces, since touching fresh pages would cost more than inflating it.
std::vector<std::size_t> piece_sizes(std::span<const Pass> passes) {
    const std::uint64_t wanted_bytes = std::clamp<std::uint64_t>(bytes_of(passes) / 32, 1 << 15, 1 << 18);
    std::vector<std::size_t> sizes;
    for (const Pass& pass : passes) {
        const int rows = static_cast<int>((wanted_bytes + pass.row_bytes - 1) / pass.row_bytes);
        for (int y = 0; y < pass.size.h; y += rows)
            sizes.push_back(std::min(rows, pass.size.h - y) * pass.row_bytes);
    }
    return sizes;
}

/// Collects the wanted lanes of a pass's filtered rows, and unfilters and visits them a band at a time.
class Unfilterer {
public:
    Unfilterer(const Pass& pass, const PixelFormat& format, Lanes wanted, const Kernels& kernels)
        : pass_(pass), pixel_bytes_(format.lanes()), width_(format.lane_bytes(pass.size.w)),
          // An odd number of cache lines, so that a band's rows do not compete for the same cache sets.
          stride_((ceil_div(Band::margin + width_ + slack, cache_line) | 1) * cache_line), kernels_(kernels) {
        for (int lane = 0; lane < pixel_bytes_; ++lane) {
            if (wanted[lane]) lanes_.push_back(lane);
        }
        storage_.resize(lanes_.size() * (Band::max_rows + 1) * stride_ + cache_line);
        planes_ =
            storage_.data() + (cache_line - reinterpret_cast<std::uintptr_t>(storage_.data()) % cache_line);
    }

    [[nodiscard]] bool done() const { return finished_rows_ == pass_.size.h; }

    void add(Filter filter, const Byte* pixels, const Decoder::Visit& visit) {
        for (std::size_t i = 0; i < lanes_.size(); ++i) {
            kernels_.pick_lane(pixels, pixel_bytes_, lanes_[i], width_, row_of(i, rows_));
        }
        filters_[rows_++] = filter;
        if (rows_ == Band::max_rows || finished_rows_ + rows_ == pass_.size.h) finish_band(visit);
    }

private:
    static constexpr int cache_line = 64;

    /// Row -1 is the last of the band before.
    Byte* row_of(std::size_t plane, int y) {
        return planes_ + (plane * (Band::max_rows + 1) + (y + 1)) * stride_ + Band::margin;
    }

    void finish_band(const Decoder::Visit& visit) {
        for (std::size_t i = 0; i < lanes_.size(); ++i) {
            kernels_.unfilter({row_of(i, 0), stride_, width_, rows_, filters_.data()});
            std::memcpy(row_of(i, -1), row_of(i, rows_ - 1), width_);
        }
        Row row{.count = pass_.size.w, .x = pass_.first.x, .step = pass_.step.x};
        for (int y = 0; y < rows_; ++y) {
            row.y = pass_.first.y + (finished_rows_ + y) * pass_.step.y;
            for (std::size_t i = 0; i < lanes_.size(); ++i)
                row.lanes[lanes_[i]] = row_of(i, y);
            visit(row);
        }
        finished_rows_ += std::exchange(rows_, 0);
    }

    Pass pass_;
    int pixel_bytes_;
    int width_;
    int stride_;
    const Kernels& kernels_;
    std::vector<int> lanes_;
    std::vector<Byte> storage_;
    Byte* planes_;
    std::array<Filter, Band::max_rows> filters_ = {};
    int rows_ = 0;
    int finished_rows_ = 0;
};

class PngDecoder final : public Decoder {
public:
    explicit PngDecoder(const InputFile& file) : chunks_(file), passes_(passes_of(chunks_.header())) {
        size = chunks_.header().size;
        format = chunks_.header().format;
        interlaced = chunks_.header().interlaced;

        constexpr std::uint64_t densest_deflate = 1032;  // 258 bytes from two bits.
        if (bytes_of(passes_) / densest_deflate > chunks_.remaining()) throw too_short_for(file, "PNG", size);
    }

    void decode(Lanes wanted, const Engine& engine, const Visit& visit) override {
        auto pass = passes_.begin();
        std::optional<Unfilterer> rows;
        inflate_pieces(chunks_, piece_sizes(passes_), engine, [&](std::span<const Byte> piece) {
            if (!rows) rows.emplace(*pass, format, wanted, *engine.kernels);
            for (; !piece.empty(); piece = piece.subspan(pass->row_bytes)) {
                const auto filter = static_cast<Filter>(piece[0]);
                if (filter > Filter::paeth)
                    throw chunks_.damage(fmt::format("there is no filter type {}", piece[0]));
                rows->add(filter, &piece[1], visit);
            }
            if (rows->done()) {
                rows.reset();
                ++pass;
            }
        });
    }

private:
    PngChunks chunks_;
    std::vector<Pass> passes_;
};

}  // namespace

std::unique_ptr<Decoder> open_png(const InputFile& file) {
    return std::make_unique<PngDecoder>(file);
}

}  // namespace walkbake::image
