#include "../rule.hpp"
#include "../shapes.hpp"

#include <walkbake/scene/near_colours.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::check {
namespace {

/// Faint pixels this close to visible ones are the soft edge of a shape.
constexpr int fringe = 2;
/// Specks at most twice this far apart are one finding.
constexpr int neighbourhood = 8;
constexpr std::size_t most_specks = 2000;

/// The level's faint pixels, or nothing if its walls are simply painted in a translucent colour.
const Bitmap* faint_pixels(const Level& level) {
    if (level.faint().size() != level.size()) return nullptr;
    const std::int64_t faint = count_set(level.faint());
    const bool is_translucent =
        50 * faint >= level.size().area() && 10 * faint >= 9 * count_set(level.mask().solid);
    return faint == 0 || is_translucent ? nullptr : &level.faint();
}

/// What is a speck beside a large body is a pillar beside a small one, or on a map with a pixel for a tile.
int default_max_area(const Level& level, const NamedBody& body) {
    if (level.scene().kind == MapKind::moving_ai) return 0;
    return body.body.size().area() >= 144 ? 12 : 4;
}

/// The solid pixels that belong to no shape: faint ones away from any, and groups of at most `max_area`.
Bitmap loose_pixels(const Bitmap& solid, const Bitmap* faint, int max_area) {
    Bitmap visible = solid;
    if (faint != nullptr) blend(visible, *faint, {}, Blend::subtract);
    // Grown by a pixel, a thin diagonal line or a dithered edge holds together.
    Bitmap grown = spread(visible, 1);
    const Regions groups = label_regions(grown);
    Bitmap loose(solid.size());
    if (faint != nullptr) {
        loose = solid;
        blend(loose, spread(std::move(grown), fringe - 1), {}, Blend::subtract);
    }
    std::vector<std::int64_t> areas(groups.count + 1);
    for_each_labelled_run(groups, [&](const Regions::Run& run, int y) {
        if (areas[run.region] <= max_area) areas[run.region] += count_run(visible.row(y), run.begin, run.end);
    });
    for_each_labelled_run(groups, [&](const Regions::Run& run, int y) {
        if (areas[run.region] > max_area) return;
        for (int x = run.begin; x < run.end; ++x)
            if (solid.test(x, y)) loose.set(x, y);
    });
    return loose;
}

struct Speck {
    Extent all;
    Extent touched;  ///< The part that the body can run into.
    std::int64_t faint = 0;
    bool is_attached = false;  ///< To a visible shape, as a shadow or a glow is.
};

/// The smallest are the hardest to see, so they come first.
std::vector<Speck> gather(const Bitmap& solid, const Bitmap& loose, const Bitmap& touched,
                          const Bitmap* faint) {
    const Regions groups = label_regions(spread(loose, neighbourhood));
    const auto is_firm = [&](int x, int y) { return solid.test(x, y) && !loose.test(x, y); };
    std::vector<Speck> specks(groups.count + 1);
    for (int y = 0; y < loose.height(); ++y) {
        for_each_run(loose.row(y), [&](int begin, int end) {
            Speck& speck = specks[groups.at(begin, y)];
            speck.all.add(begin, end, y);
            if (faint == nullptr) return;
            speck.faint += count_run(faint->row(y), begin, end);
            const int middle = (begin + end) / 2;
            speck.is_attached = speck.is_attached || is_firm(begin - 1, y) || is_firm(end, y) ||
                                is_firm(middle, y - 1) || is_firm(middle, y + 1);
        });
        for_each_run(touched.row(y),
                     [&](int begin, int end) { specks[groups.at(begin, y)].touched.add(begin, end, y); });
    }
    std::erase_if(specks, [](const Speck& speck) { return speck.touched.pixels == 0; });
    std::stable_sort(specks.begin(), specks.end(),
                     [](const Speck& a, const Speck& b) { return a.all.pixels < b.all.pixels; });
    return specks;
}

Flaw flaw_of_speck(const MapView& view, const NamedBody& body, const Speck& speck) {
    const bool is_faint = 2 * speck.faint > speck.all.pixels;
    const bool is_one = speck.all.pixels == 1;
    Flaw flaw = flaw_at(view.info, view.index, body, speck.touched.inside,
                        fmt::format("{} {} {} at {} {} open ground", speck.all.pixels,
                                    is_faint ? "nearly invisible" : "stray", is_one ? "pixel" : "pixels",
                                    view.info.text_of(speck.touched.inside), is_one ? "blocks" : "block"));
    flaw.finding.details = {{"pixels", static_cast<int>(speck.all.pixels)},
                            {"kind", std::string(is_faint ? "faint" : "stray")}};
    const Rect box = speck.all.bounds;
    flaw.finding.area = box;
    flaw.identity = {CauseId::Kind::speck, view.index, "", box.x, box.y};
    return flaw;
}

/// A map's shadows have one cause and one remedy, so they are one finding, at the largest.
Flaw flaw_of_shadows(const MapView& view, const NamedBody& body, std::span<const Speck> shadows) {
    std::int64_t pixels = 0;
    for (const Speck& shadow : shadows)
        pixels += shadow.all.pixels;
    const Point at = shadows.back().touched.inside;
    const std::string others = shadows.size() == 1 ? "" : fmt::format(" (one of {} places)", shadows.size());
    Flaw flaw = flaw_at(view.info, view.index, body, at,
                        fmt::format("a nearly invisible shadow or glow blocks open ground at "
                                    "{}{}; a tolerance on its layer drops such pixels",
                                    view.info.text_of(at), others));
    Finding& finding = flaw.finding;
    finding.subject = "shadows";
    flaw.identity = {CauseId::Kind::shadows, view.index};
    finding.details = {{"pixels", static_cast<int>(pixels)}, {"kind", std::string("shadow")}};
    finding.area = intersection(shadows.back().all.bounds, finding.area.grown(64));
    return flaw;
}

Flaw flaw_of_near_colour(const MapView& view, const NamedBody& body, const Speck& patch,
                         std::span<const NearColours::Sample> samples) {
    const Point at = patch.touched.inside;
    const auto& sample =
        *std::min_element(samples.begin(), samples.end(), [at](const auto& a, const auto& b) {
            return squared_distance(a.at, at) < squared_distance(b.at, at);
        });
    Flaw flaw =
        flaw_at(view.info, view.index, body, at,
                fmt::format("{} at {} is nearly {}, but does not count as that; repaint it, or state a "
                            "colour tolerance",
                            to_string(sample.found), view.info.text_of(at), to_string(sample.meant)));
    flaw.finding.details = {{"pixels", static_cast<int>(patch.all.pixels)},
                            {"kind", std::string("near_colour")}};
    const Rect box = patch.all.bounds;
    flaw.finding.area = box;
    flaw.identity = {CauseId::Kind::speck, view.index, "near_colour", box.x, box.y};
    return flaw;
}

/// The groups of `pixels` that the body can get to, but for the rule's exceptions.
std::vector<Speck> specks_in_play(const Checker& checker, MapView& view, const Task& task, Bitmap pixels,
                                  const Bitmap* faint) {
    const Level& level = *view.level;
    const Body& body = task.body.body;
    for (const auto& [rect, units] : task.rule.except)
        fill(pixels, view.info.rect_at(rect, units), false);
    if (!any_set(pixels, pixels.rect())) return {};

    const auto space = view.spaces.space(body);
    Bitmap touched =
        spread(bits_of(space->regions, level.size(), checker.regions_in_play(view.index, *space)),
               hull(extent_of(body).grown(1), {0, 0, 1, 1}));
    blend(touched, pixels, {}, Blend::intersect);
    return gather(level.mask().solid, pixels, touched, faint);
}

Flaws check_specks(const Checker& checker, MapView& view, const Task& task) {
    const Level& level = *view.level;
    const Bitmap* faint = faint_pixels(level);
    const int max_area = task.rule.max_area.value_or(default_max_area(level, task.body));
    Flaws flaws;
    const NearColours nearly = find_near_colours(level.session(), level.scene(), level.size());
    for (const Speck& patch : specks_in_play(checker, view, task, nearly.pixels, nullptr))
        if (flaws.size() < most_specks)
            flaws.push_back(flaw_of_near_colour(view, task.body, patch, nearly.samples));
    std::vector<Speck> shadows;
    for (const Speck& speck :
         specks_in_play(checker, view, task, loose_pixels(level.mask().solid, faint, max_area), faint)) {
        if (speck.is_attached) {
            shadows.push_back(speck);
        } else if (flaws.size() < most_specks) {
            flaws.push_back(flaw_of_speck(view, task.body, speck));
        }
    }
    if (!shadows.empty()) flaws.push_back(flaw_of_shadows(view, task.body, shadows));
    return flaws;
}

}  // namespace

extern const RuleKind speck_rule{
    "speck", OnEachBody{check_specks}, Severity::warning, "body except max_area limit",
    "Stray or nearly invisible pixels block open ground, or a patch just misses its colour."};

}  // namespace walkbake::check
