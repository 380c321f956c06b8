#include "font.hpp"
#include "world_layout.hpp"

#include <walkbake/draw/picture.hpp>
#include <walkbake/draw/world.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace walkbake {
namespace {

using ChartState = WorldChart::State;

constexpr Rgba chart_paper{250, 249, 245, 255};
constexpr Rgba chart_grey{150, 153, 162, 255};

struct BoxLook {
    Rgba fill;
    Rgba rim;
    Rgba text;
};

/// The fill says whether a map is reached, and the rim whether something is wrong in it.
BoxLook look_of(const WorldChart::Box& box) {
    if (box.is_missing) return {palette::blocked, palette::blocked, palette::white};
    BoxLook look{{214, 232, 250, 255}, {96, 140, 186, 255}, palette::ink};
    if (box.is_cut_off) look = {{84, 88, 100, 255}, {84, 88, 100, 255}, palette::white};
    if (box.is_start) look = {{150, 228, 176, 255}, {30, 140, 80, 255}, palette::ink};
    if (box.state == ChartState::warned) look.rim = palette::warning;
    if (box.state == ChartState::broken) look.rim = palette::blocked;
    return look;
}

Rgba arrow_colour(ChartState state) {
    if (state == ChartState::broken) return palette::blocked;
    return state == ChartState::cut_off ? chart_grey : Rgba{70, 110, 156, 255};
}

Point middle_of_box(Rect box) {
    return {box.x + box.w / 2, box.y + box.h / 2};
}

class ChartPainter {
public:
    explicit ChartPainter(const WorldChart& chart) : chart_(chart), dot_(chart.boxes.size() <= 400 ? 2 : 1) {
        std::vector<Size> sizes;
        for (const WorldChart::Box& box : chart.boxes)
            sizes.push_back(size_of(box));
        std::vector<std::pair<std::size_t, std::size_t>> edges;
        for (const WorldChart::Arrow& arrow : chart.arrows) {
            states_[{arrow.from, arrow.to}] = arrow.state;
            edges.emplace_back(arrow.from, arrow.to);
        }
        places_ = draw::lay_out(sizes, edges);
    }

    [[nodiscard]] const std::vector<Rect>& places() const { return places_; }

    [[nodiscard]] Image paint() const {
        const int margin = 12 * dot_;
        const int line = (box_height + 6) * dot_;
        const Image title =
            draw::render_text(chart_.title, palette::ink, text_size(), 2 * longest_name * dot_);
        Rect view{0, -2 * line - margin, std::max(title.size.w, 400 * dot_), 1};
        for (const Rect place : places_)
            view = hull(view, place);
        view = view.grown(margin);
        Picture picture(view, chart_paper, 1, 8192);
        picture.draw_image(title, {0, -2 * line - margin});
        paint_legend(picture, -line - margin);
        for (const ChartState state : {ChartState::cut_off, ChartState::sound})
            paint_arrows(picture, state);
        paint_arrows(picture, ChartState::broken);
        for (std::size_t i = 0; i < places_.size(); ++i)
            paint_box(picture, chart_.boxes[i], places_[i]);
        return picture.image();
    }

private:
    // In dots.
    static constexpr int longest_name = 240;
    static constexpr int padding = 3;
    static constexpr int box_height = 14;

    [[nodiscard]] draw::TextSize text_size() const {
        return dot_ == 2 ? draw::TextSize::large : draw::TextSize::small;
    }

    [[nodiscard]] Size size_of(const WorldChart::Box& box) const {
        return {draw::text_width(box.name, text_size(), longest_name * dot_) + 2 * padding * dot_,
                box_height * dot_};
    }

    void paint_box(Picture& picture, const WorldChart::Box& box, Rect place) const {
        const BoxLook look = look_of(box);
        picture.fill(place, look.fill);
        picture.outline(place, look.rim, box.state == ChartState::sound ? 1 : 2 * dot_);
        const Image letters = draw::render_text(box.name, look.text, text_size(), longest_name * dot_);
        picture.draw_image(letters, place.corner() + Point{padding * dot_, (place.h - letters.size.h) / 2});
    }

    void paint_legend(Picture& picture, int y) const {
        const std::array<WorldChart::Box, 6> legend{
            {{"start", ChartState::sound, true},
             {"reached"},
             {"cut off", ChartState::sound, false, true},
             {"warning", ChartState::warned},
             {"error", ChartState::broken},
             {"no such map", ChartState::broken, false, false, true}}};
        int x = 0;
        for (const WorldChart::Box& box : legend) {
            paint_box(picture, box, Rect::at({x, y}, size_of(box)));
            x += size_of(box).w + 8 * dot_;
        }
    }

    /// A way that leads both to and fro is a plain line.
    void paint_arrows(Picture& picture, ChartState state) const {
        const double width = (state == ChartState::broken ? 2 : 0.8) * dot_;
        for (const auto& [ends, own] : states_) {
            if (own != state) continue;
            const Rect target = places_[ends.second];
            const Point from = middle_of_box(places_[ends.first]);
            const Point to = middle_of_box(target);
            picture.line(std::array{from, to}, arrow_colour(state), width);
            const auto back = states_.find({ends.second, ends.first});
            if (back != states_.end() && back->second == state) continue;

            const double dx = from.x - to.x;
            const double dy = from.y - to.y;
            const double length = std::sqrt(dx * dx + dy * dy);
            const double to_rim = length * std::min((target.w / 2.0 + dot_) / std::max(1.0, std::abs(dx)),
                                                    (target.h / 2.0 + dot_) / std::max(1.0, std::abs(dy)));
            const auto at = [&](double along, double aside) {
                return to + Point{static_cast<int>(std::lround((along * dx - aside * dy) / length)),
                                  static_cast<int>(std::lround((along * dy + aside * dx) / length))};
            };
            const double barb = to_rim + 6 * dot_;
            picture.line(std::array{at(barb, 3 * dot_), at(to_rim, 0), at(barb, -3 * dot_)},
                         arrow_colour(state), std::max(width, 1.2 * dot_));
        }
    }

    const WorldChart& chart_;
    int dot_;  ///< Pixels to the chart's unit of length.
    std::vector<Rect> places_;
    std::map<std::pair<std::size_t, std::size_t>, ChartState> states_;
};

/// A string of the DOT language, in which a name stays text.
std::string dot_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : valid_utf8(text)) {
        if (letter == '"' || letter == '\\') quoted += '\\';
        quoted +=
            letter == '&' ? "&amp;" : std::string(1, static_cast<unsigned char>(letter) < ' ' ? ' ' : letter);
    }
    return quoted + "\"";
}

std::string dot_colour(Rgba colour) {
    return fmt::format("\"#{:02x}{:02x}{:02x}\"", colour.r, colour.g, colour.b);
}

}  // namespace

Image world_picture(const WorldChart& chart) {
    return ChartPainter(chart).paint();
}

std::vector<Rect> places_of(const WorldChart& chart) {
    return ChartPainter(chart).places();
}

void write_dot(Output& out, const WorldChart& chart) {
    out.write(fmt::format("digraph world {{\n  label={};\n  rankdir=LR;\n  overlap=false;\n"
                          "  node [shape=box, style=filled];\n",
                          dot_string(chart.title)));
    for (const WorldChart::Box& box : chart.boxes) {
        const BoxLook look = look_of(box);
        const std::string name = dot_string(box.name);
        out.write(fmt::format("  {} [fillcolor={}, color={}, fontcolor={}, penwidth={}];\n", name,
                              dot_colour(look.fill), dot_colour(look.rim), dot_colour(look.text),
                              box.state == ChartState::sound ? 1 : 3));
    }
    for (const WorldChart::Arrow& arrow : chart.arrows)
        out.write(fmt::format("  {} -> {} [color={}{}];\n", dot_string(chart.boxes[arrow.from].name),
                              dot_string(chart.boxes[arrow.to].name), dot_colour(arrow_colour(arrow.state)),
                              arrow.state == ChartState::broken ? ", penwidth=3" : ""));
    out.write("}\n");
}

}  // namespace walkbake
