// Tries a body and a cell on the file's own text, with the code of `check`.
#include "../output_file.hpp"
#include "steps.hpp"

#include <walkbake/check/check.hpp>
#include <walkbake/image/read.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

namespace walkbake::init {
namespace {

/// Pixels: the largest body and cell that are tried.
constexpr int first_side = 16;
/// Neither is more than this part of a map's shorter side.
constexpr int least_cells_across = 16;
/// A default body can stand on at least this much of the open ground.
constexpr double least_roaming_share = 1.0 / 3;

/// `X,Y` lies in the first image, and `ROOM:X,Y` in that room.
ImagePixel pixel_named(const std::string& text, std::span<const InputFile> rooms) {
    const std::size_t colon = text.rfind(':');
    const std::optional<Point> at = parse_point(text.substr(colon + 1));
    if (!at) throw Error({"--from"}, quote(text) + " is not a pixel", "write X,Y, or ROOM:X,Y");
    if (colon == std::string::npos) return {0, *at};
    std::vector<std::string> names;
    for (std::size_t i = 0; i < rooms.size(); ++i)
        if (names.emplace_back(room_name(rooms, i)) == text.substr(0, colon)) return {i, *at};
    throw Error({"--from"}, "there is no room " + quote(text.substr(0, colon)),
                suggest(text.substr(0, colon), names));
}

class ArtPlanner {
public:
    ArtPlanner(Session& session, const Choices& choices, std::string file)
        : session_(session), unheard_(session.fork(session.threads())),
          choices_(choices), plan_{std::move(file)} {}

    ArtPlan write(const std::vector<std::string>& paths, bool are_rooms) {
        for (const std::string& path : paths) {
            if (looks_like_image(images_.emplace_back(session_.open(path)).head(32))) continue;
            throw Error({path}, "this is not an image",
                        "name a level's painted layers, a Tiled, LDtk or Godot map, or a folder of either");
        }
        require_room_for(plan_.file, choices_);
        plan_.picture = preview_path(plan_.file, are_rooms, choices_);
        plan_.body = "1x1";
        if (choices_.size)
            plan_.stretch = fmt::format(R"("size": [{}, {}])", choices_.size->w, choices_.size->h);
        if (choices_.scale) plan_.stretch = fmt::format(R"("scale": {})", *choices_.scale);
        plan_.cell_size = choices_.cell_size.value_or(first_side);
        for (const std::string& text : choices_.from)
            walkable_.push_back(pixel_named(text, images_));
        if (are_rooms) {
            read_rooms();
        } else {
            read_layers();
        }

        const World bare = load();
        require_ground(bare);
        if (are_rooms && plan_.exits.empty()) plan_.exits = gap_exits(bare);
        choose_body(bare);
        const World world = choose_cell();
        session_.write(plan_.file, [&](Output& out) { out.write(text_of(plan_)); });
        write_preview(session_, world, plan_);
        tell();
        return plan_;
    }

private:
    /// What `check` would load, were the plan written now.
    World load() {
        const std::string text = text_of(plan_);
        const InputFile file = InputFile::from_memory(plan_.file, std::as_bytes(std::span(text)));
        WorldSource source{stem_of(plan_.file), plan_.file, {{stem_of(plan_.file), {plan_.file}}}};
        source.is_lone = true;
        source.maps.front().unsaved = file;
        World world(unheard_, plan_.is_world() ? read_world(unheard_, file, {}) : source, {});
        world.require_whole();
        return world;
    }

    /// Throws what `check` would refuse.
    static std::vector<Finding> findings_in(const World& world) {
        std::vector<Finding> findings;
        for (const CheckResult& map : check_world(world).maps) {
            if (!map.errors.empty()) throw Error(map.errors.front());
            findings.insert(findings.end(), map.findings.begin(), map.findings.end());
        }
        return findings;
    }

    static std::ptrdiff_t errors_among(const std::vector<Finding>& findings) {
        return std::count_if(findings.begin(), findings.end(),
                             [](const Finding& finding) { return finding.severity == Severity::error; });
    }

    void require_inside(ImagePixel pixel, Size size) const {
        if (Rect::at({}, size).contains(pixel.at)) return;
        throw Error({"--from"},
                    fmt::format("{},{} lies outside the art, which is {} by {} pixels", pixel.at.x,
                                pixel.at.y, size.w, size.h),
                    "name a pixel that can be walked on");
    }

    void read_layers() {
        for (const InputFile& image : images_) {
            const Size size = size_in_game(image, choices_);
            plan_.size = {std::max(plan_.size.w, size.w), std::max(plan_.size.h, size.h)};
        }
        for (ImagePixel& pixel : walkable_) {
            require_inside(pixel, plan_.size);
            pixel.image = 0;
        }
        for (const InputFile& image : images_) {
            plan_.layers.push_back(read_art(session_, {&image, 1}, walkable_, choices_).layer);
            plan_.layers.back().image = reference_from(plan_.file, image.path());
        }
        // One may walk wherever any of several inverted layers is painted.
        plan_.invert = choices_.invert && images_.size() > 1;
        if (choices_.invert && !plan_.invert) plan_.layers.front().invert = true;
    }

    void read_rooms() {
        for (const ImagePixel& pixel : walkable_)
            require_inside(pixel, size_in_game(images_[pixel.image], choices_));
        ArtReading reading = read_art(session_, images_, walkable_, choices_);
        if (choices_.invert) reading.layer.invert = reading.layer.legend.empty();
        plan_.layers = {reading.layer};
        for (const InputFile& image : images_)
            plan_.rooms.push_back({reference_from(plan_.file, image.path())});
        const World world = load();
        for (std::size_t i = 0; i < images_.size(); ++i)
            plan_.rooms[i].name = world.map(i).name;
        plan_.exits = std::move(reading.exits);
    }

    void require_ground(const World& world) {
        bool has_walls = false;
        for (std::size_t i = 0; i < world.maps().size() && !has_walls; ++i)
            has_walls = world.level(i)->blank_layers().empty();
        for (std::size_t i = 0; i < world.maps().size(); ++i) {
            const auto level = world.level(i);
            const char* leave_out = plan_.is_world() ? ", or name just the rooms with --each" : "";
            const std::string remedy = choices_.solid.mode == SolidRule::Mode::colour
                                           ? "name that colour or add --colour-tolerance N"
                                           : "say what is wall with --from X,Y or --solid";
            if (const std::vector<Error> blanks = level->blank_layers(); !blanks.empty()) {
                const std::string& problem = blanks.front().problem();
                if (!has_walls)
                    throw Error({plan_.is_world() ? images_[i].path() : ""}, problem, remedy + leave_out);
                plan_.rooms[i].lacks_walls = true;
                session_.warn({images_[i].path()},
                              problem +
                                  R"(; it is listed as "optional", so remove that if it should have walls)");
            }
            plan_.solid_pixels = count_set(level->walls());
            if (plan_.solid_pixels == level->size().area())
                throw Error({images_[i].path()},
                            "no pixel is left to walk on if " + plan_.layers.front().summary(),
                            fmt::format("name the walls' colour with --solid '#RRGGBB'{}", leave_out));
        }
        for (const auto& [image, at] : walkable_) {
            if (!world.level(image)->walls().test(at)) continue;
            throw Error(
                {"--from"},
                fmt::format("{},{} cannot be walked on if {}", at.x, at.y, plan_.layers.front().summary()),
                "name another pixel, or let --from alone decide what is wall");
        }
    }

    /// Enters `spec` in the plan, and where it starts. Returns `Roaming::share`.
    double place_body(const Level& level, const std::string& spec, std::size_t map,
                      std::optional<Point> home) {
        const NamedBody& body = level.body(spec, {"--body"});
        const Roaming roaming = find_roaming(level, body, home, !walkable_.empty());
        plan_.body = parse_shape(spec, {}) ? to_string(body.body) : reference_from(plan_.file, spec);
        const Rect box = body.body.box_at({});
        plan_.landing_inset = std::max({1 - box.x, 1 - box.y, box.right(), box.bottom()});
        if (plan_.is_world()) {
            plan_.start = choices_.start.value_or(
                fmt::format("{}:{},{}", plan_.rooms[map].name, roaming.start.x, roaming.start.y));
        } else {
            plan_.points = {{"spawn", roaming.start}, {"exit", roaming.far}};
        }
        return roaming.share;
    }

    /// The user's, or else the largest box that has room, and that gets as far in a world as a pixel does.
    void choose_body(const World& bare) {
        std::optional<ImagePixel> home;
        for (const RoomExit& exit : plan_.exits)
            if (!home && exit.is_paired)
                home = {exit.room, {exit.box.x + exit.box.w / 2, exit.box.y + exit.box.h / 2}};
        if (!walkable_.empty()) home = walkable_.front();
        const std::size_t map = home ? home->image : 0;
        const auto level = bare.level(map);
        const auto place = [&](const std::string& spec) {
            return place_body(*level, spec, map, home ? std::optional(home->at) : std::nullopt);
        };
        const int largest =
            std::clamp(std::min(level->size().w, level->size().h) / least_cells_across, 1, first_side);
        plan_.cell_size = choices_.cell_size.value_or(largest);
        if (choices_.start && plan_.is_world())
            static_cast<void>(bare.find_points({*choices_.start, {"--start"}}));

        if (choices_.body) {
            if (place(*choices_.body) > 0) return;
            throw Error({"--body"},
                        quote(*choices_.body) + " fits nowhere if " + plan_.layers.front().summary(),
                        "name a smaller body, or a pixel of the ground with --from X,Y");
        }
        const auto errors = [this] { return plan_.is_world() ? errors_among(findings_in(load())) : 0; };
        place("1x1");
        const std::ptrdiff_t unavoidable = errors();
        for (unsigned side = std::bit_floor(static_cast<unsigned>(largest)); side >= 1; side /= 2) {
            if (place(fmt::format("{0}x{0}", side)) >= least_roaming_share && errors() <= unavoidable) return;
        }
    }

    /// The user's, or else the largest at which `grid_mismatch` finds nothing. Passages come and go with the
    /// cell size, so sizes are tried one by one, but for those that a finding rules out.
    World choose_cell() {
        for (;;) {
            World world = load();
            findings_ = findings_in(world);
            int next = plan_.cell_size;
            for (const Finding& finding : findings_)
                if (finding.rule == "grid_mismatch")
                    next =
                        std::min(next, finding.detail<int>("suggested_cell").value_or(plan_.cell_size - 1));
            if (choices_.cell_size || next == plan_.cell_size || next < 1) return world;
            plan_.cell_size = next;
        }
    }

    void warn_of_exits() const {
        std::vector<std::string> torn;
        std::vector<std::string> lone;
        for (const RoomExit& exit : plan_.exits)
            if (!exit.is_paired) (exit.facing.empty() ? lone : torn).push_back("the " + text_of(plan_, exit));
        const auto warn = [&](std::vector<std::string>& exits, std::string_view problem) {
            constexpr std::size_t most_named = 4;
            if (exits.empty()) return;
            const std::string more =
                exits.size() > most_named ? fmt::format(" and {} more", exits.size() - most_named) : "";
            exits.resize(std::min(exits.size(), most_named));
            session_.warn({plan_.file}, fmt::format("{}: {}{}", problem, fmt::join(exits, ", "), more));
        };
        warn(torn, R"(pairing is ambiguous where spans are alike, so choose among the comments in "links")");
        warn(lone, "no exit of the same span faces these, so they are not linked");
        if (plan_.exits.empty() && plan_.rooms.size() > 1)
            session_.warn({plan_.file}, R"(no exit faces another, so "links" is yet to be filled in)");
    }

    void tell() const {
        warn_of_exits();
        std::vector<std::string> parts;
        for (const LayerProposal& layer : plan_.layers)
            parts.push_back((plan_.layers.size() > 1 ? "in " + file_name(layer.image) + " " : "") +
                            layer.summary());
        if (plan_.invert) parts.emplace_back("all that is inverted");
        if (plan_.is_world())
            parts.push_back(fmt::format("{} links join {} rooms, and play starts at {}", plan_.paired_exits(),
                                        plan_.rooms.size(), plan_.start));
        parts.push_back(fmt::format("the hero is {}{}, on cells of {} px", plan_.body,
                                    choices_.body ? "" : " until --body says otherwise", plan_.cell_size));
        if (errors_among(findings_) > 0) parts.emplace_back(R"("walkbake check" finds errors)");
        session_.note({plan_.file}, fmt::format("{}; look at {}", fmt::join(parts, "; "), plan_.picture));
    }

    Session& session_;
    Session unheard_;  ///< A check will tell the warnings of a load.
    const Choices& choices_;
    ArtPlan plan_;
    std::vector<InputFile> images_;
    std::vector<ImagePixel> walkable_;
    std::vector<Finding> findings_;  ///< Of the plan as it is written.
};

}  // namespace

Size size_in_game(const InputFile& image, const Choices& choices) {
    Layer layer{ImageFile{image.path()}};
    layer.size = choices.size;
    layer.scale = choices.scale.value_or(1);
    return size_from(read_image_size(image), layer);
}

ArtPlan write_art_file(Session& session, std::span<const std::string> arguments, const Choices& choices) {
    if (choices.size && choices.scale)
        throw Error({"--scale"}, "--size says how large the art is too", "leave out one of them");
    const bool are_rooms = choices.each || platform::is_folder(arguments.front());
    std::vector<std::string> paths;
    for (const std::string& path : arguments) {
        const auto found = are_rooms && platform::is_folder(path) ? find_rooms(path) : std::vector{path};
        paths.insert(paths.end(), found.begin(), found.end());
    }
    if (choices.start && !are_rooms)
        throw Error({"--start"}, "init takes this only for a world", "name the first point with --from X,Y");
    return ArtPlanner(session, choices, choices.file.value_or(default_file(arguments.front(), are_rooms)))
        .write(paths, are_rooms);
}

}  // namespace walkbake::init
