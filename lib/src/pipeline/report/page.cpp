#include "page_assets.hpp"
#include "page_data.hpp"
#include "world_chart.hpp"

#include <walkbake/io/output_name.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/report/page.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace walkbake {
namespace {

/// Passes JSON on with no `<` in it, so that no name can end the script element that holds it.
class ScriptOutput final : public Output {
public:
    explicit ScriptOutput(Output& out) : out_(out) {}

private:
    void deliver(std::string_view json) override {
        for (std::size_t at = json.find('<'); at != std::string_view::npos; at = json.find('<')) {
            out_.write(json.substr(0, at));
            out_.write("\\u003c");
            json.remove_prefix(at + 1);
        }
        out_.write(json);
    }

    Output& out_;
};

std::string html_text(std::string_view text) {
    std::string html;
    for (const char c : valid_utf8(text))
        html += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
    return html;
}

void write_html(Output& out, const std::string& title, bool loads_files,
                const std::function<void(JsonWriter&)>& write_json) {
    std::string_view rest = page::html_template();
    const auto write_up_to = [&](std::string_view slot) {
        const std::size_t at = rest.find(slot);
        if (at == std::string_view::npos) return false;
        out.write(rest.substr(0, at));
        rest.remove_prefix(at + slot.size());
        return true;
    };

    write_up_to("@SOURCES@");
    if (loads_files) out.write("'self' file:");
    while (write_up_to("@TITLE@"))
        out.write(html_text(title));
    write_up_to("@LEVEL@");
    ScriptOutput script(out);
    JsonWriter json(script);
    write_json(json);
    script.flush();
    out.write(rest);
}

/// By the maps' sizes, which are known before any is drawn.
bool fits_one_page(const World& world) {
    constexpr std::int64_t most_pixels = std::int64_t{1} << 25;
    constexpr std::int64_t least_charge = 1 << 16;  // What even a tiny map weighs.
    std::int64_t pixels = 0;
    for (const WorldMap& map : world.maps())
        pixels += std::max(map.lattice.size().area(), least_charge);
    return world.maps().size() == 1 || pixels <= most_pixels;
}

/// Tile art is drawn for the maps of up to this many pixels. Art takes nearly all of a page's time, so the
/// largest maps of a very large world go without.
std::int64_t largest_with_art(const World& world) {
    std::vector<std::int64_t> areas;
    for (const WorldMap& map : world.maps())
        areas.push_back(map.lattice.size().area());
    std::sort(areas.begin(), areas.end());
    std::int64_t left = std::int64_t{1} << 28;
    for (const std::int64_t area : areas) {
        left -= std::min<std::int64_t>(area, 1 << 24);  // Larger art is drawn reduced.
        if (left >= 0) continue;
        world.session().note(
            Place{world.source().file},
            fmt::format(
                "tile maps of {} pixels or more show only their obstacles; view one alone for its art",
                area));
        return area - 1;
    }
    return std::numeric_limits<std::int64_t>::max();
}

}  // namespace

bool has_page_runtime() {
    return !page::runtime_wasm().empty();
}

std::optional<std::string> write_page(const std::string& path, const World& world,
                                      std::span<const CheckResult> results,
                                      const std::vector<std::string>& visited, const PageOptions& options) {
    const page::Subject subject{world, results, options};
    std::optional<std::string> folder;
    if (!fits_one_page(world)) folder = path.substr(0, path.size() - extension_of(path).size()) + ".maps";

    // Each map's JSON, or else the name of the file that holds it.
    std::vector<std::string> maps(world.maps().size());
    const std::int64_t largest = largest_with_art(world);
    world.for_each_map([&](std::size_t map) {
        const auto held =
            world.map(map).lattice.size().area() <= largest ? world.level_with_art(map) : world.level(map);
        const Level& level = *held;
        StringOutput text;
        JsonWriter json(text);
        page::write_map(json, subject, map, level);
        maps[map] = text.take();
        if (!folder) return;
        // A page that is opened as a file may not fetch its neighbours, but it may run them.
        const std::string name = fmt::format("{}-{}.js", map + 1, safe_file_name(world.map(map).name));
        level.session().write(*folder + "/" + name, [&](Output& out) {
            out.write("document.currentScript.level = ");
            out.write(std::exchange(maps[map], name));
            out.write(";\n");
        });
    });

    std::optional<WorldChart> chart;
    if (!world.source().is_lone) chart = report::chart_of(world, results, visited);
    world.session().write(path, [&](Output& out) {
        write_html(out, world.source().name, folder.has_value(), [&](JsonWriter& json) {
            page::write_data(json, subject, chart, [&](std::size_t map) {
                if (maps[map].empty()) return;
                if (folder) {
                    json.field("script", std::vector{file_name(*folder), maps[map]});
                } else {
                    json.key("level").raw(maps[map]);
                }
            });
        });
    });
    return folder;
}

std::vector<std::string> replay_arguments(const MapSource& source, const std::vector<std::string>& flags) {
    std::vector<std::string> arguments = source.files;
    const auto has = [&flags](std::string_view flag) {
        return std::find(flags.begin(), flags.end(), flag) != flags.end();
    };
    if (source.level && !has("--level") && !has("--world"))
        arguments.insert(arguments.end(), {"--level", *source.level});
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return arguments;
}

}  // namespace walkbake
