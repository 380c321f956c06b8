// A scene's tiles and sprites, in the order in which Godot draws them.
#include "godot.hpp"
#include "layout.hpp"

#include <walkbake/core/limits.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace walkbake::godot {
namespace {

constexpr Rgba untinted{255, 255, 255, 255};

Rgba colour_in(const Value* value) {
    const std::vector<Value> channels =
        value && value->maker() == "Color" ? value->items() : std::vector<Value>();
    if (channels.size() != 4) return untinted;
    const auto channel = [&](std::size_t i) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(channels[i].number(), 0.0, 1.0) * 255));
    };
    return {channel(0), channel(1), channel(2), channel(3)};
}

int whole(double pixels) {
    return static_cast<int>(std::clamp<double>(std::round(pixels), -limits::coordinate, limits::coordinate));
}

Rect rect_in(const Value& value) {
    const std::vector<Vec> pairs = value.points();
    if (pairs.size() != 2) value.fail("four numbers should stand here", save_in_godot);
    return {whole(pairs[0].x), whole(pairs[0].y), whole(pairs[1].x), whole(pairs[1].y)};
}

/// The value of `key` in a dictionary.
std::optional<Value> member_of(const Value& dictionary, std::string_view key) {
    const std::vector<Value> items = dictionary.items();
    for (std::size_t i = 1; i < items.size(); i += 2)
        if (items[i - 1].text() == key) return items[i];
    return std::nullopt;
}

class ArtLister {
public:
    ArtLister(Session& session, ArtSheets& sheets, const Layout& layout)
        : session_(session), sheets_(sheets), layout_(layout), tree_(layout.tree()),
          to_picture_(layout.to_picture()) {
        for (const TileLayer& layer : tree_.tile_layers)
            layers_.emplace(layer.node, &layer);
    }

    Art list() {
        const NodeIndex top = tree_.player ? tree_.nodes[*tree_.player].viewport : 0;
        visit(top, {});
        std::stable_sort(uses_.begin(), uses_.end(), [](const Use& a, const Use& b) {
            return std::tie(a.depth.z, a.depth.group, a.depth.y) <
                   std::tie(b.depth.z, b.depth.group, b.depth.y);
        });
        for (const Use& use : uses_)
            art_.put(use.piece, use.at);
        // A project without any art is as it should be.
        if (lack_ && !uses_.empty()) note_lacking_art(session_, *lack_);
        return std::move(art_);
    }

private:
    /// What a node takes from those above it.
    struct Depth {
        double z = 0;
        std::size_t group = 0;  ///< Those of one group are sorted by `y`.
        double y = 0;
        bool is_sorting = false;  ///< The parent sorts its children.
        bool is_sorted = false;   ///< Some node above does.
        Rgba tint = untinted;
    };
    struct Use {
        Depth depth;
        std::size_t piece = 0;
        Point at;
    };

    void visit(NodeIndex index, Depth depth) {
        const Node& node = tree_.nodes[index];
        // These lie on the screen, and not in the level.
        const bool is_overlay = node.is("CanvasLayer") || node.traits.type.starts_with("Parallax");
        if (!node.is_shown || !layout_.is_present(index) || (is_overlay && index != 0)) return;
        depth.z = node.number("z_index", 0) + (node.flag("z_as_relative", true) ? depth.z : 0);
        depth.tint = tinted(depth.tint, colour_in(node.find("modulate")));
        const bool sorts = node.flag("y_sort_enabled", false);
        if (!depth.is_sorted) depth.group = ++groups_;
        if (depth.is_sorting || !depth.is_sorted) depth.y = node.place.dy;
        depth.is_sorting = sorts && (depth.is_sorting || !depth.is_sorted);
        depth.is_sorted = depth.is_sorted || sorts;

        attempt([&] { add_sprite(node, depth); });
        for (auto [layer, end] = layers_.equal_range(index); layer != end; ++layer)
            add_tiles(*layer->second, depth);
        for (const NodeIndex child : node.children)
            visit(child, depth);
    }

    template <class Action>
    void attempt(Action action) {
        try {
            action();
        } catch (const Error& error) {
            if (!lack_) lack_ = error;
        }
    }

    /// An image, or the part of one that an `AtlasTexture` is. Without a sheet if it is neither.
    ArtPiece texture_in(const Value* value, int depth = 0) {
        constexpr int deepest_atlas = 4;
        if (value == nullptr || value->is_null() || depth > deepest_atlas) return {};
        Project& project = layout_.project();
        const std::string file = project.reference_in(*value);
        if (!file.empty() && !file.ends_with(".tres")) {
            const auto [known, is_new] = images_.try_emplace(file);
            if (is_new) known->second = sheets_.open(session_, project.path_of(file), value->place());
            return {known->second, Rect::at({}, known->second ? known->second->size() : Size{})};
        }
        const Section& texture = *project.resource(*value).first;
        const Value* atlas = texture.find("atlas");
        ArtPiece piece = texture_in(atlas != nullptr ? atlas : texture.find("diffuse_texture"), depth + 1);
        if (const Value* region = texture.find("region"))
            piece.part = rect_in(*region).moved(piece.part.corner());
        return piece;
    }

    ArtPiece frame_of(const Node& node) {
        const Value* frames = node.find("sprite_frames");
        const Value* all = frames ? layout_.project().resource(*frames).first->find("animations") : nullptr;
        const Value* chosen = node.find("animation");
        const std::string name = chosen != nullptr ? chosen->text().value_or("") : "default";
        for (const Value& animation : all != nullptr ? all->items() : std::vector<Value>()) {
            const auto own = member_of(animation, "name");
            const auto list = own && own->text() == name ? member_of(animation, "frames") : std::nullopt;
            const std::vector<Value> each = list ? list->items() : std::vector<Value>();
            const auto number = static_cast<std::size_t>(std::max(node.number("frame", 0), 0.0));
            if (const auto texture = number < each.size() ? member_of(each[number], "texture") : std::nullopt)
                return texture_in(&*texture);
        }
        return {};
    }

    void add_sprite(const Node& node, const Depth& depth) {
        if (!node.is("Sprite2D") && !node.is("AnimatedSprite2D")) return;
        ArtPiece piece = node.is("Sprite2D") ? texture_in(node.find("texture")) : frame_of(node);
        if (!piece.sheet) return;
        Rect& part = piece.part;
        if (const Value* region = node.flag("region_enabled", false) ? node.find("region_rect") : nullptr)
            part = rect_in(*region).moved(part.corner());
        const int columns = std::max(whole(node.number("hframes", 1)), 1);
        const int rows = std::max(whole(node.number("vframes", 1)), 1);
        const int frame = std::max(whole(node.number("frame", 0)), 0);
        const Size size{part.w / columns, part.h / rows};
        part =
            Rect::at(part.corner() + Point{frame % columns * size.w, frame / columns % rows * size.h}, size);

        const Vec offset = node.vec("offset");
        const double share = node.flag("centered", true) ? 0 : 0.5;
        const auto flips = static_cast<std::uint8_t>((node.flag("flip_h", false) ? 1 : 0) +
                                                     (node.flag("flip_v", false) ? 2 : 0));
        piece.place = to_picture_ * node.place *
                      Affine::shift(offset.x + share * size.w, offset.y + share * size.h) * flip_by(flips) *
                      Affine::shift(-size.w / 2.0, -size.h / 2.0);
        piece.tint = tinted(depth.tint, colour_in(node.find("self_modulate")));
        if (!part.empty()) uses_.push_back({depth, art_.add(std::move(piece)), {}});
    }

    static const Value* look_of(const Tile& tile, std::string_view key) {
        const auto found = std::find_if(tile.looks.begin(), tile.looks.end(),
                                        [key](const Entry& each) { return each.key == key; });
        return found == tile.looks.end() ? nullptr : &found->value;
    }

    /// With the centre of its cell at (0,0).
    std::optional<std::size_t> add_tile(const TileCell& cell, Affine place, Rgba tint) {
        const Tile& tile = *cell.tile;
        const Section& source = *tile.source->section;
        ArtPiece piece = texture_in(source.find("texture"));
        if (!piece.sheet) return std::nullopt;
        const auto vec = [](const Value* value, Vec fallback) {
            return value != nullptr ? value->vec() : fallback;
        };
        const Vec region = vec(source.find("texture_region_size"), {16, 16});
        const Vec margin = vec(source.find("margins"), {});
        const Vec gap = vec(source.find("separation"), {});
        const Vec span = vec(look_of(tile, "size_in_atlas"), {1, 1});
        const Vec origin = vec(look_of(tile, "texture_origin"), {});
        piece.part = {piece.part.x + whole(margin.x + tile.atlas.x * (region.x + gap.x)),
                      piece.part.y + whole(margin.y + tile.atlas.y * (region.y + gap.y)),
                      whole(span.x * (region.x + gap.x) - gap.x), whole(span.y * (region.y + gap.y) - gap.y)};
        std::uint8_t flips = cell.flips;
        for (const auto& [key, bit] : {std::pair{"flip_h", 1}, {"flip_v", 2}, {"transpose", 4}})
            if (const Value* flip = look_of(tile, key); flip != nullptr && flip->boolean())
                flips = static_cast<std::uint8_t>(flips ^ bit);
        place.dx = place.dy = 0;
        piece.place = place * Affine::shift(-origin.x, -origin.y) * flip_by(flips) *
                      Affine::shift(-piece.part.w / 2.0, -piece.part.h / 2.0);
        piece.tint = tinted(tint, colour_in(look_of(tile, "modulate")));
        return art_.add(std::move(piece));
    }

    void add_tiles(const TileLayer& layer, Depth depth) {
        const Node& node = tree_.nodes[layer.node];
        const bool is_of_several = !layer.prefix.empty();
        if (is_of_several) depth.z += node.number(layer.prefix + "z_index", 0);
        if (is_of_several && !depth.is_sorted) depth.group = ++groups_;
        const Rgba tint = tinted(
            depth.tint, colour_in(node.find(is_of_several ? layer.prefix + "modulate" : "self_modulate")));
        const bool sorts = depth.is_sorting && node.flag(layer.prefix + "y_sort_enabled", false);
        const Affine place = to_picture_ * node.place;
        const auto number = [](const Value* value) { return value != nullptr ? value->number() : 0; };

        std::map<std::pair<const Tile*, int>, std::optional<std::size_t>> pieces;
        std::vector<Use> uses;
        for (const TileCell& cell : layer.cells) {
            const auto [known, is_new] = pieces.try_emplace({cell.tile, cell.flips});
            std::optional<std::size_t>& piece = known->second;
            if (is_new) attempt([&] { piece = add_tile(cell, place, tint); });
            if (!piece) continue;
            const Vec centre = layer.set->centre_of({cell.x, cell.y});
            Use use{depth, *piece, {whole(place(centre).x), whole(place(centre).y)}};
            use.depth.z += number(look_of(*cell.tile, "z_index"));
            if (sorts) use.depth.y = node.place(centre).y + number(look_of(*cell.tile, "y_sort_origin"));
            uses.push_back(use);
        }
        // Cells are saved in any order.
        std::sort(uses.begin(), uses.end(), [](const Use& a, const Use& b) {
            return std::tie(a.at.y, a.at.x, a.piece) < std::tie(b.at.y, b.at.x, b.piece);
        });
        uses_.insert(uses_.end(), uses.begin(), uses.end());
    }

    Session& session_;
    ArtSheets& sheets_;
    const Layout& layout_;
    const Tree& tree_;
    Affine to_picture_;
    std::multimap<NodeIndex, const TileLayer*> layers_;
    std::map<std::string, std::shared_ptr<const ArtSheet>> images_;  ///< Null for one that cannot be read.
    std::size_t groups_ = 0;
    std::vector<Use> uses_;
    std::optional<Error> lack_;
    Art art_;
};

}  // namespace

Art list_art(Session& session, ArtSheets& sheets, const Layout& layout) {
    return ArtLister(session, sheets, layout).list();
}

}  // namespace walkbake::godot
