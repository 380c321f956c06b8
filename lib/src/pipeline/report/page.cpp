#include "page_assets.hpp"
#include "page_data.hpp"
#include "page_pieces.hpp"
#include "world_chart.hpp"

#include <walkbake/import/map_choice.hpp>
#include <walkbake/io/output_name.hpp>
#include <walkbake/io/parallel.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/report/page.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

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

/// Tells a browser which `PageOptions::stamp` the page at `path` has now.
void write_stamp(Session& session, const std::string& path, std::string_view stamp) {
    session.write(path + ".stamp.js", [&](Output& out) {
        out.write(fmt::format("document.currentScript.packed = {{stamp: \"{}\"}};\n", stamp));
    });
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

/// A map or a sheet, which stands in the page or in a file of its own.
class PagePart {
public:
    PagePart() = default;
    /// Writes that file, called `name`, if there is a `folder`.
    PagePart(Session& session, const std::optional<std::string>& folder, const std::string& name,
             const std::function<void(JsonWriter&)>& write_json) {
        StringOutput text;
        JsonWriter json(text);
        if (folder) {
            // A page that is opened as a file may not fetch its neighbours, but it may run them.
            session.write(*folder + "/" + name + ".js", [&](Output& out) {
                out.write("document.currentScript.packed = ");
                JsonWriter script(out);
                write_json(script);
                out.write(";\n");
            });
            json.begin_object().field("script", std::vector{file_name(*folder), name + ".js"}).end_object();
        } else {
            write_json(json);
        }
        json_ = text.take();
    }

    void write(JsonWriter& json) const { json.raw(json_); }

private:
    std::string json_ = "null";
};

/// The sheets of all maps, each once, and for each map the places of its own among them.
struct SheetIndex {
    explicit SheetIndex(std::span<const std::vector<page::SheetUse>> of_maps) {
        std::map<const ArtSheet*, std::size_t> known;
        for (const std::vector<page::SheetUse>& uses : of_maps) {
            places.emplace_back();
            for (const auto& [sheet, parts] : uses) {
                const auto [place, is_new] = known.try_emplace(sheet.get(), all.size());
                if (is_new) all.push_back({sheet});
                std::vector<Rect>& shown = all[place->second].parts;
                shown.insert(shown.end(), parts.begin(), parts.end());
                places.back().push_back(place->second);
            }
        }
    }

    std::vector<page::SheetUse> all;
    std::vector<std::vector<std::size_t>> places;
};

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

    std::vector<PagePart> maps(world.maps().size());
    std::vector<std::vector<page::SheetUse>> sheets_of_maps(maps.size());
    world.for_each_map([&](std::size_t map) {
        const std::shared_ptr<const Level> level = world.level_with_art(map);
        if (level->scene().art) sheets_of_maps[map] = page::sheets_of(*level->scene().art);
        maps[map] = {level->session(), folder,
                     fmt::format("{}-{}", map + 1, safe_file_name(world.map(map).name)),
                     [&](JsonWriter& json) { page::write_map(json, subject, map, *level); }};
    });
    Session& session = world.session();
    const SheetIndex index(sheets_of_maps);
    std::vector<PagePart> sheets(index.all.size());
    parallel_for(sheets.size(), session.threads(), [&](std::size_t i, int) {
        sheets[i] = {session, folder, fmt::format("sheet-{}", i + 1),
                     [&](JsonWriter& json) { page::write_sheet(json, session, index.all[i]); }};
    });

    std::optional<WorldChart> chart;
    if (!world.source().is_lone) chart = report::chart_of(world, results, visited);
    session.write(path, [&](Output& out) {
        write_html(out, world.source().name, folder || options.stamp, [&](JsonWriter& json) {
            const auto write_source = [&](std::size_t map) {
                maps[map].write(json.field("sheets", index.places[map]).key("level"));
            };
            page::write_data(json, subject, chart, write_source, [&] {
                json.begin_array();
                for (const PagePart& sheet : sheets)
                    sheet.write(json);
                json.end_array();
            });
        });
    });
    if (options.stamp) write_stamp(session, path, *options.stamp);
    return folder;
}

void write_failure_page(Session& session, const std::string& path, std::span<const Error> errors,
                        bool is_watched) {
    session.write(path, [&](Output& out) {
        out.write("<!doctype html><meta charset=\"utf-8\"><title>Bad input</title>\n"
                  "<meta name=\"viewport\" content=\"width=device-width\">\n"
                  "<body style=\"font: 16px/1.5 system-ui, sans-serif; margin: 2em\">\n"
                  "<h1>Bad input</h1>\n<p>The last run of walkbake could not make this page.</p>\n");
        for (const Error& error : errors)
            out.write("<pre style=\"white-space: pre-wrap\">" + html_text(error.what()) + "</pre>\n");
        if (is_watched) out.write("<script>setTimeout(() => location.reload(), 2000)</script>\n");
    });
    if (is_watched) write_stamp(session, path, "");
}

std::vector<std::string> replay_arguments(const MapSource& source, const std::vector<std::string>& flags) {
    std::vector<std::string> arguments = source.files;
    const auto has = [&flags](std::string_view flag) {
        return std::find(flags.begin(), flags.end(), flag) != flags.end();
    };
    const EditorChoice choice = choice_of(source);
    if (choice.level && !has("--level")) arguments.insert(arguments.end(), {"--level", *choice.level});
    // Either flag replaces both of the choices that a config makes.
    if (choice.world && !has("--world")) arguments.emplace_back("--world");
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return arguments;
}

}  // namespace walkbake
