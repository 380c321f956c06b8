// A whole bake against decoding alone, against OpenCV and against inflating alone.
// Usage: bake [WORDS]   measures just the layers with WORDS in their names, and lists real art file by file.
//        bake legends   measures just the reading of legends.

#include "harness/harness.hpp"
#include "layers.hpp"
#include "legends.hpp"
#include "peers.hpp"

#include <walkbake/image/read.hpp>
#include <walkbake/level/level.hpp>

#include <fmt/format.h>

#include <cmath>

namespace walkbake::bench {
namespace {

constexpr int large_side = 16384;
const std::string body = fmt::format("{0}x{0}", body_side);

/// From the file's name to the grid and its regions, as the bake command does it.
Baked bake(const Layer& layer, int threads, Bitmap* mask = nullptr) {
    Session session(threads);
    LoadOptions options;
    options.bodies = {body};
    options.cell_size = cell_side;
    options.import.solid.mode = layer.dark ? SolidRule::Mode::dark : SolidRule::Mode::alpha;
    const Level level = load_level(session, {&layer.path, 1}, options);
    const Grid& grid = level.grid(level.default_body());
    if (mask != nullptr) *mask = level.mask().solid;
    return {grid.walkable, grid.regions.count};
}

enum Job { ours, inflate, bare_inflate, stb, spng, opencv, jobs };
/// Seconds for each job.
using Times = std::vector<double>;

Times measure(const Layer& layer, int rounds) {
    Bitmap mask;
    const Baked baked = bake(layer, 1, &mask);
    require_agreement(mask == stb_mask(layer), "the mask of " + layer.name);
    const std::string stream = zlib_stream_of(layer);
    Baked theirs;
    Times times = best_times({[&] { bake(layer, 1); }, [&] { isal_inflate(stream, true); },
                              [&] { isal_inflate(stream, false); }, [&] { stb_decode(layer); },
                              [&] { spng_decode(layer); }, [&] { theirs = opencv_bake(layer); }},
                             rounds);
    require_agreement(baked == theirs, "the grid of " + layer.name);
    return times;
}

void print_ratios(const std::string& work, const Times& times) {
    print_row(work, "speed against stb_image's decode alone", times[stb] / times[ours], at_least(5));
    print_row(work, "speed against libspng's decode alone", times[spng] / times[ours]);
    print_row(work, "speed against OpenCV", times[opencv] / times[ours], at_least(8));
    print_row(work, "time against ISA-L's inflate alone", times[ours] / times[inflate], at_most(1.3));
    print_row(work, "time against that inflate without its checksum", times[ours] / times[bare_inflate]);
}

void measure_two_threads(const Layer& layer, int rounds) {
    require_agreement(bake(layer, 2) == bake(layer, 1), "two threads on " + layer.name);
    const std::vector<double> times =
        best_times({[&] { bake(layer, 2); }, [&] { stb_decode(layer); }}, rounds, Clock::wall);
    print_row(layer.name, "speed of two threads against stb_image, by the clock", times[1] / times[0],
              at_least(6));
}

void measure_memory(const Layer& layer, const std::string& self) {
    const Usage usage =
        run_walkbake({"bake", layer.path, "--cell", std::to_string(cell_side), "--body", body});
    // What this program's other libraries take is not stb_image's doing.
    const std::int64_t theirs =
        run_program({self, "--decode", layer.path}).peak_bytes - run_program({self, "--decode"}).peak_bytes;
    print_row(layer.name, "stb_image's peak memory against the bake command's",
              static_cast<double>(theirs) / static_cast<double>(usage.peak_bytes), at_least(20));
}

void measure_real_art(const std::string& filter) {
    const std::optional<std::string> folder = data_path("art");
    if (!folder) return fmt::print(stderr, "real art is skipped, as WALKBAKE_DATA is not set\n");
    std::vector<Times> all;
    for (const std::string& path : Session().list_folder(*folder)) {
        Layer layer{"real art, " + path.substr(path.rfind('/') + 1), path};
        if (!path.ends_with(".png") || layer.name.find(filter) == std::string::npos) continue;
        const Mask opaque = read_mask(InputFile::open(path), {}).mask;
        layer.dark = count_set(opaque.solid) == opaque.size().area();
        all.push_back(measure(layer, 9));
        if (!filter.empty()) print_ratios(layer.name, all.back());
    }
    if (all.size() < 2) return;
    Times sums(jobs, 0);
    Times means(jobs, 1);
    for (const Times& times : all) {
        for (int job = 0; job < jobs; ++job) {
            sums[job] += times[job];
            means[job] *= std::pow(times[job], 1 / static_cast<double>(all.size()));
        }
    }
    print_ratios(fmt::format("real art, all {} files together", all.size()), sums);
    // Here an image of a few pixels, whose time goes on opening it, weighs as much as a large one.
    print_ratios("real art, geometric mean", means);
}

void run(const std::string& self, const std::string& filter) {
    std::vector<std::pair<Layer, int>> layers;
    for (const int side : {4096, large_side}) {
        for (const Style style : {Style::flat, Style::textured}) {
            const std::string name = fmt::format("{} {}²", style == Style::flat ? "flat" : "textured", side);
            if (name.find(filter) != std::string::npos)
                layers.push_back({{name, layer_file(style, side)}, side});
        }
    }
    print_heading(fmt::format("Whole bake, cell {}, body {}", cell_side, body));
    // First, while this process is small: a child's peak counts from its parent's size.
    for (const auto& [layer, side] : layers) {
        if (side == large_side) measure_memory(layer, self);
    }
    for (const auto& [layer, side] : layers) {
        const int rounds = side == large_side ? 2 : 7;
        print_ratios(layer.name, measure(layer, rounds));
        measure_two_threads(layer, rounds);
    }
    measure_real_art(filter);
    if (std::string_view("legends").find(filter) != std::string_view::npos) measure_legends();
}

}  // namespace
}  // namespace walkbake::bench

int main(int argc, char** argv) {
    const std::vector<std::string> words(argv, argv + argc);
    if (argc > 1 && words[1] == "--decode") {
        if (argc > 2) walkbake::bench::stb_decode({words[2], words[2]});
        return 0;
    }
    walkbake::bench::run(words[0], argc > 1 ? words[1] : "");
}
