// Which pixels are wall, by what the user said and by nothing else. Paint on a transparent layer says it too.
#include "steps.hpp"

#include <walkbake/image/read.hpp>
#include <walkbake/image/stretch.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>

namespace walkbake::init {
namespace {

/// Less transparency than this is rounded corners or a slip of the eraser.
constexpr double least_clear_share = 0.02;

/// Its zeros are ground, however few they are.
bool is_array(const InputFile& image) {
    return extension_of(image.path()) == ".npy";
}

class ArtReader {
public:
    ArtReader(Session& session, std::span<const InputFile> images, const Choices& choices)
        : session_(session), images_(images), choices_(choices), census_(census_of(images)),
          swatches_(swatches_of(census_)), layer_{{}, choices.solid.rule()} {
        SolidRule& rule = layer_.rule;
        rule.tolerance = choices.solid.tolerance.value_or(shadow_tolerance(census_));
        rule.threshold = choices.solid.threshold.value_or(rule.threshold);
        has_clear_ = rule.background || std::all_of(images.begin(), images.end(), is_array) ||
                     static_cast<double>(census_.alpha.sum(0, rule.tolerance)) >=
                         least_clear_share * static_cast<double>(census_.pixels());
        // A colour that the user names is matched as his game would: exactly.
        tolerance_ = choices.solid.colour_tolerance.value_or(is_by_colour() ? 0 : swatches_.tolerance);
    }

    ArtReading read(std::span<const ImagePixel> walkable) {
        std::vector<Rgba> ground;
        for (const ImagePixel& pixel : walkable)
            ground.push_back(pixels_at(images_[pixel.image], std::array{in_image(pixel).at})[0]);
        const auto is_clear = [&](Rgba pixel) {
            return pixel.a <= layer_.rule.tolerance || layer_.rule.is_background(pixel);
        };
        const bool is_told = choices_.solid.mode || std::any_of(ground.begin(), ground.end(), is_clear) ||
                             (has_clear_ && (ground.empty() || choices_.invert));
        if (!is_told && !has_clear_ && census_.colours.size() == 1)
            refuse("the art is all of one colour",
                   "check the export; a 16-bit sample counts by its high byte");
        if (!is_told && ground.empty())
            refuse("the art is opaque, and pixels cannot say which side is wall",
                   "name a pixel that can be walked on with --from X,Y, or the walls with --solid '#RRGGBB', "
                   "dark or light");
        if (!is_told && choices_.invert)
            throw Error({"--invert"}, "--from decides which side of opaque art is wall",
                        "leave out one of them");

        if (!is_told || is_by_colour() || images_.size() > 1)
            find_blobs(images_, layer_.rule.tolerance, tolerance_, swatches_);
        if (is_told) {
            follow_rule();
        } else {
            follow_ground(walkable, ground);
        }
        if (images_.size() > 1) add_exits();
        if (!layer_.legend.empty()) layer_.rule.colour_tolerance = tolerance_;
        if (!is_told) warn_of_unknown_colours();
        return {layer_, exits_};
    }

private:
    Place place() const { return {images_.size() == 1 ? images_[0].path() : ""}; }
    bool is_by_colour() const { return layer_.rule.mode == SolidRule::Mode::colour; }

    /// The one under the centre of that pixel of the game.
    ImagePixel in_image(ImagePixel pixel) const {
        const Size own = read_image_size(images_[pixel.image]);
        const Size game = size_in_game(images_[pixel.image], choices_);
        return {pixel.image,
                {source_under(pixel.at.x, own.w, game.w), source_under(pixel.at.y, own.h, game.h)}};
    }

    /// It is empty if a smaller image has lost it.
    Rect in_game(std::size_t image, Rect part) const {
        return stretched(part, read_image_size(images_[image]), size_in_game(images_[image], choices_));
    }

    [[noreturn]] void refuse(const std::string& problem, const std::string& remedy) const {
        constexpr std::size_t most_listed = 8;
        std::vector<std::string> seen;
        for (const Swatch& swatch : swatches_.all) {
            if (seen.size() >= most_listed && !swatches_.is_colour_coded && !is_signal(swatch.colour()))
                continue;
            const std::size_t image = swatch.exact.sample.image;
            const Point at = in_game(image, Rect::at(swatch.exact.sample.at, {1, 1})).corner();
            seen.push_back(fmt::format(
                "{} ({}, {}, at {}{},{})", to_string(swatch.colour()), swatch.name(), swatch.percent(),
                images_.size() > 1 ? room_name(images_, image) + ":" : "", at.x, at.y));
        }
        const std::size_t more = census_.colours.size() - seen.size();
        throw Error(place(),
                    fmt::format("{}: it has {}{}", problem, fmt::join(seen, ", "),
                                more == 0 ? "" : fmt::format(" and {} more shades", more)),
                    remedy);
    }

    /// Adds it if it is not there.
    LegendEntry& entry_of(Rgba colour) {
        for (LegendEntry& entry : layer_.legend)
            if (entry.colour == colour) return entry;
        return layer_.legend.emplace_back(LegendEntry{colour});
    }

    void make_object(LegendEntry& entry, const std::string& type) {
        entry.is_solid = false;
        entry.type.clear();
        std::string free = type;
        const auto has_it = [&free](const LegendEntry& other) { return other.type == free; };
        for (int number = 2; std::any_of(layer_.legend.begin(), layer_.legend.end(), has_it); ++number)
            free = type + std::to_string(number);
        entry.type = free;
    }

    LegendEntry& list(const Swatch& swatch, bool is_solid) {
        LegendEntry& entry = entry_of(swatch.colour());
        entry.is_solid = is_solid;
        entry.remark = swatch.name() + ", " + swatch.percent();
        return entry;
    }

    /// Says what the rule says, as a legend.
    void spell_out_rule() {
        const SolidRule& rule = layer_.rule;
        layer_.rest_is_solid = choices_.invert;
        if (is_by_colour()) {
            entry_of(rule.colour.with_alpha(255)).is_solid = !choices_.invert;
            for (const Rgba colour : rule.other_colours)
                entry_of(colour.with_alpha(255)).is_solid = !choices_.invert;
        }
        if (!swatches_.is_colour_coded) return;
        for (const Swatch& swatch : swatches_.all) {
            LegendEntry& entry = list(swatch, rule.is_solid(swatch.colour()) != choices_.invert);
            if (!entry.is_solid && swatch.is_mark) make_object(entry, swatch.name());
        }
    }

    void warn_of_soft_edges() const {
        constexpr int half_opaque = 127;
        const int least = std::min(layer_.rule.tolerance, half_opaque) + 1;
        const std::int64_t faint = census_.alpha.sum(least, half_opaque);
        const std::int64_t paint = census_.alpha.sum(least, 255);
        if (faint * 20 <= paint || faint == paint) return;
        session_.warn(
            place(),
            fmt::format("{}% of the paint is less than half opaque; if your game leaves that out, as "
                        "pygame's masks do, add --tolerance 127",
                        100 * faint / paint));
    }

    void follow_rule() {
        SolidRule& rule = layer_.rule;
        if (!choices_.solid.threshold &&
            (rule.mode == SolidRule::Mode::dark || rule.mode == SolidRule::Mode::light))
            rule.threshold = split_luma(census_).threshold;
        if (rule.mode == SolidRule::Mode::alpha && !choices_.solid.tolerance) warn_of_soft_edges();
        const auto others =
            std::count_if(swatches_.all.begin(), swatches_.all.end(),
                          [&](const Swatch& swatch) { return !rule.is_solid(swatch.colour()); });
        const bool has_wall = others < std::ssize(swatches_.all);
        if (is_by_colour() && !choices_.invert && swatches_.is_colour_coded && has_wall &&
            others > (has_clear_ ? 0 : 1))
            spell_out_rule();
    }

    /// The swatch that lies round the blob of `mark` at `pixel`.
    std::optional<std::size_t> swatch_round(const Swatch& mark, ImagePixel pixel) const {
        std::vector<Point> round;
        for (const SwatchBlob& blob : mark.blobs) {
            const Rect box = blob.box.grown(2);
            if (blob.first.image != pixel.image || !box.contains(pixel.at)) continue;
            for (const int y : {box.y, box.y + box.h / 2, box.bottom() - 1})
                for (const int x : {box.x, box.x + box.w / 2, box.right() - 1})
                    round.push_back({x, y});
        }
        std::vector<int> votes(swatches_.all.size());
        for (const Rgba colour : pixels_at(images_[pixel.image], round))
            if (const auto found = swatches_.find(colour);
                found && colour.a > 0 && !swatches_.all[*found].is_mark)
                ++votes[*found];
        const auto most = std::max_element(votes.begin(), votes.end());
        return *most > 4 ? std::optional(static_cast<std::size_t>(most - votes.begin())) : std::nullopt;
    }

    void follow_ground(std::span<const ImagePixel> walkable, std::span<const Rgba> colours) {
        std::vector<Swatch>& all = swatches_.all;
        if (const LumaSplit split = split_luma(census_); !has_clear_ && is_two_tone(swatches_, split)) {
            SolidRule& rule = layer_.rule;
            rule.threshold = choices_.solid.threshold.value_or(split.threshold);
            rule.mode =
                SolidRule::luma(colours[0]) < rule.threshold ? SolidRule::Mode::light : SolidRule::Mode::dark;
            return;
        }
        layer_.invert = has_clear_ && (!swatches_.is_colour_coded || all.size() == 1);
        if (layer_.invert) return;

        // Where nothing else could be the wall, small blobs are obstacles.
        const auto areas =
            std::count_if(all.begin(), all.end(), [](const Swatch& swatch) { return !swatch.is_mark; });
        for (Swatch& swatch : all)
            swatch.is_mark = swatch.is_mark && areas + (has_clear_ ? 1 : 0) > 1;
        for (std::size_t i = 0; i < colours.size(); ++i) {
            const std::optional<std::size_t> found = swatches_.find(colours[i]);
            if (!found || (!swatches_.is_colour_coded && !is_flat(all[*found].exact)))
                refuse(fmt::format("the pixel {},{} lies in no area of one colour, so it cannot tell the "
                                   "ground from the walls",
                                   walkable[i].at.x, walkable[i].at.y),
                       "name another, or the walls with --solid '#RRGGBB', dark or light");
            known_.push_back(all[*found].colour());
            if (const auto round =
                    all[*found].is_mark ? swatch_round(all[*found], in_image(walkable[i])) : std::nullopt)
                known_.push_back(all[*round].colour());
        }
        for (const Swatch& swatch : all) {
            if (!swatches_.is_colour_coded && !is_known(swatch.colour())) continue;
            LegendEntry& entry = list(swatch, !is_known(swatch.colour()));
            if (swatch.is_mark) make_object(entry, swatch.name());
        }
        // Smoothing leaves a seam between two kinds of ground, which must not be a wall.
        layer_.rest_is_solid = has_clear_ || !swatches_.is_colour_coded || swatches_.exact_share == 1;
    }

    bool is_known(Rgba colour) const { return std::count(known_.begin(), known_.end(), colour) > 0; }

    void add_exits() {
        std::vector<std::pair<const Swatch*, std::vector<RoomExit>>> found;
        for (const Swatch& swatch : swatches_.all) {
            if (!swatch.hugs_edge() || (is_by_colour() && layer_.rule.is_solid(swatch.colour()))) continue;
            if (&swatch == &swatches_.all.front()) continue;
            if (auto exits = painted_exits(swatch, images_); !exits.empty())
                found.emplace_back(&swatch, std::move(exits));
        }
        if (found.empty() || (layer_.legend.empty() && !is_by_colour() && !swatches_.is_colour_coded)) return;
        if (layer_.legend.empty()) spell_out_rule();
        for (const auto& [swatch, exits] : found) {
            make_object(list(*swatch, false), "exit");
            known_.push_back(swatch->colour());
        }
        for (auto& [swatch, exits] : found) {
            const std::size_t before = exits_.size();
            for (RoomExit exit : exits) {
                const auto is_alike = [&](const RoomExit& other) {
                    return other.room == exit.room && other.side == exit.side;
                };
                exit.type = entry_of(swatch->colour()).type;
                if (std::count_if(exits.begin(), exits.end(), is_alike) > 1) exit.id = id_of(*swatch, exit);
                for (std::size_t& other : exit.facing)
                    other += before;
                exit.box = in_game(exit.room, exit.box);
                exits_.push_back(exit);
            }
        }
    }

    /// A room's objects count from 1, in reading order.
    int id_of(const Swatch& own, const RoomExit& exit) {
        const auto is_exit = [&](const SwatchBlob& blob) {
            return blob.first.image == exit.room && blob.box == exit.box;
        };
        const Point first = std::find_if(own.blobs.begin(), own.blobs.end(), is_exit)->first.at;
        int id = 0;
        for (const LegendEntry& entry : layer_.legend) {
            if (entry.type.empty()) continue;
            for (const SwatchBlob& blob : swatches_.all[*swatches_.find(entry.colour)].blobs)
                if (blob.first.image == exit.room &&
                    std::tie(blob.first.at.y, blob.first.at.x) <= std::tie(first.y, first.x))
                    ++id;
        }
        return id;
    }

    /// With one colour left over, that is the wall. With more, nothing says what each is.
    void warn_of_unknown_colours() const {
        if (!layer_.legend.empty() && !swatches_.is_colour_coded)
            session_.warn(
                place(), "the art is not colour-coded, so only the colours at --from count as ground; if the "
                         "walls have colours of their own, name those with --solid '#RRGGBB'");
        std::vector<std::string> unknown;
        for (const LegendEntry& entry : layer_.legend)
            if (!is_known(entry.colour))
                unknown.push_back(fmt::format("{} ({}) is {}", to_string(entry.colour), entry.remark,
                                              entry.is_solid ? "solid" : "an object on open ground"));
        if (unknown.size() + (has_clear_ ? 1 : 0) < 2) return;
        session_.warn(
            place(),
            fmt::format(
                "--from says nothing of some colours, so for now {}; mend \"colours\" in the file, or give "
                "a --from for each kind of ground",
                fmt::join(unknown, ", ")));
    }

    Session& session_;
    std::span<const InputFile> images_;
    const Choices& choices_;
    Census census_;
    Swatches swatches_;
    LayerProposal layer_;
    bool has_clear_ = false;
    int tolerance_ = 0;        ///< Of colours.
    std::vector<Rgba> known_;  ///< The swatches that are known to be walked on.
    std::vector<RoomExit> exits_;
};

}  // namespace

ArtReading read_art(Session& session, std::span<const InputFile> images, std::span<const ImagePixel> walkable,
                    const Choices& choices) {
    return ArtReader(session, images, choices).read(walkable);
}

}  // namespace walkbake::init
