// Blobs are labelled by their runs, as in He, Chao and Suzuki, "A Run-Based Two-Scan Labeling Algorithm"
// (2008).
#include "painted_image.hpp"

#include <walkbake/core/disjoint_sets.hpp>
#include <walkbake/image/colour_runs.hpp>
#include <walkbake/image/stretch.hpp>
#include <walkbake/scene/legend.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

constexpr std::size_t most_blobs = 65'536;
constexpr std::size_t most_blob_runs = std::size_t{1} << 22;

/// Takes runs in reading order, and joins each to those of its colour that it touches in the row above.
class BlobLabeller {
public:
    BlobLabeller(const Legend& legend, const std::string& image) : legend_(legend), image_(image) {}

    void add(std::size_t colour, Rect run) {
        if (runs_.size() == most_blob_runs)
            throw too_many(colour, fmt::format("{} runs of pixels in its blobs", most_blob_runs));
        const std::uint32_t own = sets_.add();
        // A smaller image may have lost what lay between two runs.
        if (own > 0 && runs_.back().colour == colour && runs_.back().pixels.y == run.y &&
            runs_.back().pixels.right() == run.x)
            sets_.join(own, own - 1);
        runs_.push_back({run, static_cast<std::uint32_t>(colour)});
        const auto is_past = [&](Rect other) {
            return other.bottom() < run.y || (other.bottom() == run.y && other.right() <= run.x);
        };
        while (is_past(runs_[first_above_].pixels))
            ++first_above_;
        for (std::uint32_t i = first_above_; runs_[i].pixels.y < run.y && runs_[i].pixels.x < run.right();
             ++i)
            if (runs_[i].colour == colour) sets_.join(own, i);
    }

    [[nodiscard]] std::vector<Blob> take() {
        std::vector<Blob> blobs;
        std::vector<std::uint32_t> numbers(runs_.size());
        for (std::uint32_t i = 0; i < runs_.size(); ++i) {
            // A set's root is its first run.
            const std::uint32_t root = sets_.root_of(i);
            if (root == i) {
                if (blobs.size() == most_blobs)
                    throw too_many(runs_[i].colour, fmt::format("{} blobs", most_blobs));
                numbers[i] = static_cast<std::uint32_t>(blobs.size());
                blobs.push_back({runs_[i].colour, {}});
            }
            blobs[numbers[root]].runs.push_back(runs_[i].pixels);
        }
        return blobs;
    }

private:
    struct Run {
        Rect pixels;
        std::uint32_t colour = 0;
    };

    [[nodiscard]] Error too_many(std::size_t colour, const std::string& limit) const {
        return {legend_.meanings[colour].place, fmt::format("{} has more than {}", image_, limit),
                "paint objects in flat colours that the rest of the art does not use"};
    }

    const Legend& legend_;
    const std::string& image_;
    std::vector<Run> runs_;
    DisjointSets sets_;
    std::uint32_t first_above_ = 0;
};

/// Puts each run where its meaning belongs.
class LegendPainter {
public:
    LegendPainter(const ImageFile& file, Size source, Size size)
        : file_(file), meanings_(file.legend->meanings), source_(source), size_(size),
          blobs_(*file.legend, file.path) {
        image_.walls = Bitmap(size);
        image_.is_used.resize(meanings_.size());
    }

    void add_row(int source_y, std::span<const ColourRun> runs) {
        const int end = stretched(source_y + 1, source_.h, size_.h);
        for (int y = stretched(source_y, source_.h, size_.h); y < end; ++y) {
            const std::span<Word> walls = image_.walls.edit_row(y);
            for (const ColourRun& run : runs)
                add_run(run, y, walls);
        }
    }

    [[nodiscard]] PaintedImage take() {
        image_.blobs = blobs_.take();
        return std::move(image_);
    }

private:
    [[nodiscard]] int column_of(int x) const {
        return source_.w == size_.w ? x : stretched(x, source_.w, size_.w);
    }

    void add_run(const ColourRun& run, int y, std::span<Word> walls) {
        const int begin = column_of(run.begin);
        const int end = column_of(run.end);
        if (begin == end) return;
        const Legend::Meaning& meaning = meanings_[run.match.colour];
        image_.is_used[run.match.colour] = true;
        if (meaning.is_plain() && meaning.is_solid != file_.invert) fill_run(walls, begin, end);
        if (meaning.cost)
            fill_run(image_.costs.try_emplace(*meaning.cost, size_).first->second.edit_row(y), begin, end);
        if (meaning.object) blobs_.add(run.match.colour, {begin, y, end - begin, 1});
    }

    const ImageFile& file_;
    const std::vector<Legend::Meaning>& meanings_;
    Size source_;
    Size size_;
    BlobLabeller blobs_;
    PaintedImage image_;
};

}  // namespace

PaintedImage read_painted(Session& session, const Layer& layer) {
    const auto& file = std::get<ImageFile>(layer.source);
    const InputFile input = session.open(file.path, layer.place);
    const Size source = read_image_size(input);
    LegendPainter painter(file, source, size_from(source, layer));
    read_colour_runs(input, {file.legend->colours, file.solid.rule()}, session.threads(),
                     [&](int y, std::span<const ColourRun> runs) {
                         painter.add_row(y, runs);
                         if (y % 256 == 255 || y + 1 == source.h)
                             session.progress(file.path, (y + 1.0) / source.h);
                     });
    return painter.take();
}

}  // namespace walkbake
