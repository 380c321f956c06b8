// The art of a Tiled or an LDtk map.
#include "editor_map.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

namespace walkbake {
namespace {

class ArtLister final : public TileVisitor {
public:
    ArtLister(Session& session, const EditorMap& map, Sheets& sheets)
        : session_(session), map_(map), sheets_(sheets),
          size_of_([this](const Sheet& sheet) { return sheet_of(sheet)->size(); }),
          allowance_({}, map.place) {}

    Art list() && {
        if (!attempt([&] { frame_ = frame_of_map(); })) return {};
        for (const EditorPart& part : map_.parts) {
            const Rect area = map_.diamond ? frame_ : part.area.moved(Point{} - map_.area.corner());
            if (part.background)
                art_.put(art_.add({nullptr, Rect::at({}, area.size()), {}, *part.background, frame_}),
                         area.corner());
        }
        for (const EditorLayer& layer : map_.layers) {
            if (!layer.info->shown) continue;
            layer_ = &layer;
            // An IntGrid layer shows its tiles, or failing those its colours.
            const bool has_tiles = layer.walk_art && list_tiles(layer.walk_art);
            if (layer.walk && !has_tiles) list_tiles(layer.walk);
            list_objects();
        }
        return std::move(art_);
    }

    std::optional<std::size_t> meet(const Piece&, const TileForm& form) override { return add(form, {}); }

    void put(std::size_t tile, Point corner) override {
        allowance_.charge(sizeof(Use));
        uses_.push_back({tile, on_screen(corner)});
    }

private:
    struct Use {
        std::size_t piece;
        Point corner;
    };

    template <class List>
    bool attempt(List list) {
        try {
            list();
            return true;
        } catch (const Error& error) {
            if (!std::exchange(has_failed_, true)) note_lacking_art(session_, error);
            return false;
        }
    }

    [[nodiscard]] Rect frame_of_map() const {
        std::int64_t width = map_.area.w;
        std::int64_t height = map_.area.h;
        if (const auto diamond = map_.diamond) {
            const std::int64_t across = (width + height) / diamond->h;
            width = across * diamond->w / 2;
            height = across * diamond->h / 2;
        }
        if (std::min(width, height) < 1 || std::max(width, height) > limits::coordinate)
            throw Error(map_.place, "the map is too large to draw in colour", "");
        return {0, 0, static_cast<int>(width), static_cast<int>(height)};
    }

    /// From the editor's screen, whose (0,0) is the top corner of cell (0,0), to the frame.
    [[nodiscard]] Affine from_screen() const {
        const Rect area = map_.area;
        if (!map_.diamond) return Affine::shift(-area.x, -area.y);
        const double widening = static_cast<double>(map_.diamond->w) / map_.diamond->h;
        return Affine::shift((area.h - area.x + area.y) * widening / 2, -(area.x + area.y) / 2.0);
    }

    /// The top-left corner of the box round a cell, in the frame.
    [[nodiscard]] Point on_screen(Point corner) const {
        corner = corner - map_.area.corner();
        if (!map_.diamond || layer_->kind == EditorLayer::Kind::image) return corner;
        const Size diamond = *map_.diamond;
        const int column = corner.x / diamond.h;
        const int row = corner.y / diamond.h;
        const int rows = map_.area.h / diamond.h;
        return {(rows + column - row - 1) * diamond.w / 2, (column + row) * diamond.h / 2};
    }

    const std::shared_ptr<const ArtSheet>& sheet_of(const Sheet& sheet) {
        std::shared_ptr<const ArtSheet>& known = known_sheets_[&sheet];
        if (!known) known = sheets_.art_of(sheet);
        return known;
    }

    /// Nothing if its image is missing, or lacks it.
    std::optional<std::size_t> add(const TileForm& form, const Affine& then) {
        ArtPiece piece{nullptr, {}, {}, tinted(form.tint(), layer_->tint), frame_};
        if (layer_->clip)
            piece.clip = intersection(layer_->clip->moved(Point{} - map_.area.corner()), frame_);
        const auto look_up = [&] {
            if (const auto art = form.art(size_of_)) {
                piece.sheet = sheet_of(*art->sheet);
                piece.part = art->part;
                piece.place = then * art->place;
            } else if (const auto box = whole_box(form.box(size_of_))) {
                piece.part = Rect::at({}, box->size());
                piece.place = then * Affine::shift(box->x, box->y);
            }
        };
        return attempt(look_up) ? std::optional(art_.add(std::move(piece))) : std::nullopt;
    }

    /// False if it found none.
    bool list_tiles(const std::function<void(const TileWalk&)>& walk) {
        uses_.clear();
        allowance_ = Allowance({}, map_.place);
        if (!attempt([&] { walk({*this, frame_.moved(map_.area.corner()), size_of_, allowance_}); }))
            return false;
        if (const auto order = map_.draw_order) {
            const auto is_earlier = [order](const Use& a, const Use& b) {
                return std::pair(a.corner.y * order->y, a.corner.x * order->x) <
                       std::pair(b.corner.y * order->y, b.corner.x * order->x);
            };
            if (!std::is_sorted(uses_.begin(), uses_.end(), is_earlier))
                std::stable_sort(uses_.begin(), uses_.end(), is_earlier);
        }
        for (const Use& use : uses_)
            art_.put(use.piece, use.corner);
        return !uses_.empty();
    }

    void list_objects() {
        std::multimap<double, const TileForm*> in_order;
        for (const EditorObject& object : layer_->objects) {
            if (object.form && object.visible) in_order.emplace(object.depth, object.form.get());
        }
        for (const auto& [depth, form] : in_order) {
            if (const auto piece = add(*form, from_screen())) art_.put(*piece, {});
        }
    }

    Session& session_;
    const EditorMap& map_;
    Sheets& sheets_;
    std::unordered_map<const Sheet*, std::shared_ptr<const ArtSheet>> known_sheets_;
    SheetSize size_of_;
    Allowance allowance_;
    Rect frame_;  ///< All that the editor draws.
    Art art_;
    bool has_failed_ = false;
    const EditorLayer* layer_ = nullptr;
    std::vector<Use> uses_;  ///< Of that layer.
};

}  // namespace

Art list_art(Session& session, const EditorMap& map, Sheets& sheets) {
    return ArtLister(session, map, sheets).list();
}

}  // namespace walkbake
