// Draws what the engine's Tilemap and Sprite_Character do, in their order.
#include "art.hpp"

#include "../json_values.hpp"
#include "autotile.hpp"

#include <walkbake/import/named_file.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/platform/paths.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

namespace walkbake::rpg_maker {
namespace {

/// The page that is active before anything has happened.
std::optional<Json> page_of_new_game(const Json& event) {
    std::optional<Json> active;
    for (const Json& page : items_of(event, "pages")) {
        const auto conditions = page.find("conditions");
        const auto asks = [&](const char* key) { return conditions && text_of(*conditions, key) == "true"; };
        const std::array unmet{"switch1Valid", "switch2Valid", "selfSwitchValid", "itemValid", "actorValid"};
        if (std::any_of(unmet.begin(), unmet.end(), asks)) continue;
        if (!asks("variableValid") || integer_of(*conditions, "variableValue", 0) <= 0) active = page;
    }
    return active;
}

class MapArtLister {
public:
    MapArtLister(Session& session, ArtSheets& sheets, const Json& map, const Json& tileset, int tile_size)
        : session_(session), sheets_(sheets), map_(map), sheet_names_(items_of(tileset, "tilesetNames")),
          flags_(items_of(tileset, "flags")),
          data_(map.at("data").integers(INT32_MIN, INT32_MAX, 0)), cells_{integer_of(map, "width", 0),
                                                                          integer_of(map, "height", 0)},
          side_(tile_size), half_(tile_size / 2), frame_{0, 0, cells_.w * side_, cells_.h * side_} {}

    Art list() && {
        put_parallax();
        put_tiles(0, Height::low);
        put_tiles(1, Height::low);
        put_shadows_and_table_legs();
        put_tiles(2, Height::low);
        put_tiles(3, Height::low);
        if (!has_sheet_) return {};
        put_events(0);
        put_events(1);
        for (int layer = 0; layer < shadow_layer; ++layer)
            put_tiles(layer, Height::overhead);
        put_events(2);
        if (lack_) note_lacking_art(session_, *lack_);
        return std::move(art_);
    }

private:
    enum class Height : std::uint8_t { low, overhead };
    using SharedSheet = std::shared_ptr<const ArtSheet>;
    using Pieces = std::vector<std::size_t>;

    static constexpr int shadow_layer = 4;
    static constexpr int first_a5_tile = 1536;
    // Places among the tileset's images.
    static constexpr int sheet_a2 = 1;
    static constexpr int sheet_a5 = 4;
    static constexpr int sheet_b = 5;
    // A tile's flags.
    static constexpr int overhead_flag = 0x10;
    static constexpr int counter_flag = 0x80;

    [[nodiscard]] int number_at(int layer, Point cell) const {
        const std::int64_t index = (std::int64_t{layer} * cells_.h + cell.y) * cells_.w + cell.x;
        return cell.y >= 0 && index < std::ssize(data_) ? std::max(static_cast<int>(data_[index]), 0) : 0;
    }

    [[nodiscard]] bool has_flag(int tile, int flag) const {
        return tile < std::ssize(flags_) && flags_[tile].is(Json::Kind::number) &&
               (flags_[tile].integer(0, INT32_MAX) & flag) != 0;
    }

    [[nodiscard]] bool is_table(int tile) const {
        const auto autotile = has_flag(tile, counter_flag) ? autotile_of(tile) : std::nullopt;
        return autotile && autotile->sheet == sheet_a2;
    }

    template <class Visit>
    void for_each_cell(Visit visit) const {
        for (int y = 0; y < cells_.h; ++y)
            for (int x = 0; x < cells_.w; ++x)
                visit(Point{x, y});
    }

    /// Null if it has no name, or cannot be read.
    SharedSheet sheet_called(const std::string& folder, const Json& name) {
        const std::string reference = "../img/" + folder + "/" + scalar_text(name) + ".png";
        const auto [known, is_new] = known_sheets_.try_emplace(reference);
        if (!is_new || scalar_text(name).empty()) return known->second;
        const std::string path = path_beside(map_.file(), reference);
        // A game that was made on Windows need not spell its files' names as they are.
        const auto found = platform::path_exists(path) ? std::vector{path} : files_in_any_case(path);
        try {
            known->second = sheets_.open(session_, found.empty() ? path : found.front(), name.place());
            has_sheet_ = true;
        } catch (const Error& error) {
            if (!lack_) lack_ = error;
        }
        return known->second;
    }

    SharedSheet tile_sheet(int number) {
        return number < std::ssize(sheet_names_) ? sheet_called("tilesets", sheet_names_[number]) : nullptr;
    }

    std::size_t add(const SharedSheet& sheet, Rect part, Point at) {
        return art_.add({.sheet = sheet,
                         .part = sheet ? part : Rect{},
                         .place = Affine::shift(at.x, at.y),
                         .clip = frame_});
    }

    /// A5, and each of B to E, is two columns of 8 by 16 tiles.
    std::size_t add_plain_tile(int tile) {
        const int sheet = tile >= first_a5_tile ? sheet_a5 : sheet_b + tile / 256;
        const Point cell{tile / 128 % 2 * 8 + tile % 8, tile / 8 % 16};
        return add(tile_sheet(sheet), {cell.x * side_, cell.y * side_, side_, side_}, {});
    }

    [[nodiscard]] Rect part_of(const Autotile& autotile, Point quarter) const {
        return {(autotile.block.x + quarter.x) * half_, (autotile.block.y + quarter.y) * half_, half_, half_};
    }

    Pieces add_tile(int tile) {
        const auto autotile = autotile_of(tile);
        if (!autotile) return tile < first_a5_tile + 512 ? Pieces{add_plain_tile(tile)} : Pieces{};
        const SharedSheet sheet = tile_sheet(autotile->sheet);
        Pieces pieces;
        for (int i = 0; i < 4; ++i) {
            const Point quarter = autotile->quarters.at(i);
            Rect part = part_of(*autotile, quarter);
            Point at{i % 2 * half_, i / 2 * half_};
            const bool is_notch = quarter.y == 1;
            if (is_table(tile) && (is_notch || quarter.y == 5)) {
                // A table's front hangs lower by half a quarter, and more of its top fills the gap.
                pieces.push_back(
                    add(sheet, part_of(*autotile, {is_notch ? (4 - quarter.x) % 4 : quarter.x, 3}), at));
                part.h /= 2;
                at.y += part.h;
            }
            pieces.push_back(add(sheet, part, at));
        }
        return pieces;
    }

    /// What hangs from a table into the cell below.
    Pieces add_table_legs(const Autotile& table) {
        Pieces pieces;
        for (int i = 0; i < 2; ++i) {
            const Rect part = part_of(table, table.quarters.at(2 + i));
            pieces.push_back(
                add(tile_sheet(sheet_a2), {part.x, part.y + half_ / 2, half_, half_ / 2}, {i * half_, 0}));
        }
        return pieces;
    }

    void put(const Pieces& pieces, Point cell) {
        for (const std::size_t piece : pieces)
            art_.put(piece, {cell.x * side_, cell.y * side_});
    }

    void put_tiles(int layer, Height height) {
        for_each_cell([&](Point cell) {
            const int tile = number_at(layer, cell);
            if (tile == 0 || has_flag(tile, overhead_flag) != (height == Height::overhead)) return;
            const auto [known, is_new] = tiles_.try_emplace(tile);
            if (is_new) known->second = add_tile(tile);
            put(known->second, cell);
        });
    }

    void put_shadows_and_table_legs() {
        const std::size_t shadow = art_.add({nullptr, {0, 0, half_, half_}, {}, {0, 0, 0, 128}});
        std::unordered_map<int, Pieces> legs;
        for_each_cell([&](Point cell) {
            for (int i = 0; i < 4; ++i)
                if ((number_at(shadow_layer, cell) >> i & 1) != 0)
                    art_.put(shadow, {cell.x * side_ + i % 2 * half_, cell.y * side_ + i / 2 * half_});
            const int above = number_at(1, cell - Point{0, 1});
            if (!is_table(above) || is_table(number_at(1, cell))) return;
            const auto ground = autotile_of(number_at(0, cell));
            if (ground && ground->sheet > sheet_a2) return;  // A wall hides them.
            const auto [known, is_new] = legs.try_emplace(above);
            if (is_new) known->second = add_table_legs(*autotile_of(above));
            put(known->second, cell);
        });
    }

    /// Only one whose name begins with `!` moves with the map. Any other is far scenery.
    void put_parallax() {
        if (!text_of(map_, "parallaxName").starts_with('!')) return;
        const SharedSheet sheet = sheet_called("parallaxes", map_.at("parallaxName"));
        // One that is smaller than a tile is no picture, and would be repeated without end.
        if (!sheet || std::min(sheet->size().w, sheet->size().h) < side_) return;
        const std::size_t piece = add(sheet, Rect::at({}, sheet->size()), {});
        for (int y = 0; y < frame_.h; y += sheet->size().h)
            for (int x = 0; x < frame_.w; x += sheet->size().w)
                art_.put(piece, {x, y});
    }

    /// A sheet holds 4 by 2 characters of 3 by 4 frames, or just one if its name has the sign `$`. Unless it
    /// has the sign `!`, they stand a little above the lower edge of their cell.
    Pieces add_character(const Json& image) {
        const auto name = image.find("characterName");
        const SharedSheet sheet = name ? sheet_called("characters", *name) : nullptr;
        if (!sheet) return {};
        const std::string signs = scalar_text(*name).substr(0, scalar_text(*name).find_first_not_of("!$"));
        const bool is_alone = signs.find('$') != std::string::npos;
        const int lift = signs.find('!') != std::string::npos ? 0 : 6;
        const Size size{sheet->size().w / (is_alone ? 3 : 12), sheet->size().h / (is_alone ? 4 : 8)};
        const int index = is_alone ? 0 : std::clamp(integer_of(image, "characterIndex", 0), 0, 7);
        const int column = index % 4 * 3 + std::clamp(integer_of(image, "pattern", 1), 0, 2);
        const int row = index / 4 * 4 + std::clamp(integer_of(image, "direction", 2) / 2 - 1, 0, 3);
        return {add(sheet, Rect::at({column * size.w, row * size.h}, size),
                    {floor_div(side_ - size.w, 2), side_ - size.h - lift})};
    }

    /// Those of one priority: below, beside or above the player.
    void put_events(int priority) {
        std::multimap<int, std::pair<Point, Json>> by_row;
        for (const Json& event : items_of(map_, "events")) {
            const auto page = event.is(Json::Kind::null) ? std::nullopt : page_of_new_game(event);
            const auto image = page ? page->find("image") : std::nullopt;
            if (!image || integer_of(*page, "priorityType", 0) != priority) continue;
            const Point cell{integer_of(event, "x", 0), integer_of(event, "y", 0)};
            if (Rect::at({}, cells_).contains(cell)) by_row.emplace(cell.y, std::pair(cell, *image));
        }
        for (const auto& [row, event] : by_row) {
            const int tile = integer_of(event.second, "tileId", 0);
            put(tile > 0 ? add_tile(tile) : add_character(event.second), event.first);
        }
    }

    Session& session_;
    ArtSheets& sheets_;
    const Json& map_;
    std::vector<Json> sheet_names_;
    std::vector<Json> flags_;
    std::vector<std::int64_t> data_;
    Size cells_;
    int side_;
    int half_;
    Rect frame_;
    Art art_;
    std::map<std::string, SharedSheet> known_sheets_;
    std::unordered_map<int, Pieces> tiles_;
    bool has_sheet_ = false;
    std::optional<Error> lack_;  ///< The first image that could not be read.
};

}  // namespace

Art list_art(Session& session, ArtSheets& sheets, const Json& map, const Json& tileset, int tile_size) {
    try {
        return MapArtLister(session, sheets, map, tileset, tile_size).list();
    } catch (const Error& error) {
        note_lacking_art(session, error);
        return {};
    }
}

}  // namespace walkbake::rpg_maker
