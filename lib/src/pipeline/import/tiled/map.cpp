#include "map.hpp"

#include "property_types.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/import/named_file.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/file.hpp>

#include <fmt/format.h>

namespace walkbake::tiled {
namespace {

constexpr std::size_t max_reference_depth = 16;

/// Tiled 1.9 alone wrote the type of a tile or an object as `class`.
Traits typed_traits(const Element& element, const PropertyTypes& types) {
    Traits traits = types.traits_of(element);
    if (traits.type.empty()) traits.type = element.text("type").value_or("");
    return traits;
}

std::optional<Rgba> colour_of(const Element& element, const char* name) {
    const std::string text = element.text(name).value_or("");
    const auto colour = parse_editor_colour(text);
    if (!colour && !text.empty()) element.fail(quote(text) + " is not a colour", "write it as #RRGGBB");
    return colour;
}

int length_of(const Element& element, const char* name) {
    return static_cast<int>(element.integer(name, 0, limits::map_side).value_or(0));
}

/// No output may replace the image, even in a run that does not read it.
std::optional<Sheet> image_of(Session& session, const Element& owner, bool is_shared) {
    const bool is_json = owner.json().has_value();
    const auto image = is_json ? owner : owner.child("image");
    if (!image) return std::nullopt;
    Sheet sheet{image->text(is_json ? "image" : "source").value_or(""), image->place(),
                colour_of(*image, is_json ? "transparentcolor" : "trans")};
    sheet.is_shared = is_shared;
    if (!sheet.reference.empty()) {
        session.protect(path_beside(owner.file(), sheet.reference));
        return sheet;
    }
    if (const auto data = image->child("data")) sheet.embedded = decode_base64(data->content(), *data);
    return sheet.embedded.empty() ? std::nullopt : std::optional(std::move(sheet));
}

std::optional<Vec> object_anchor_of(const Element& tileset) {
    const std::string name = tileset.text("objectalignment").value_or("unspecified");
    if (name == "unspecified") return std::nullopt;
    return Vec{name.ends_with("left") ? 0 : (name.ends_with("right") ? 1 : 0.5),
               name.starts_with("top") ? 0 : (name.starts_with("bottom") ? 1 : 0.5)};
}

void read_shape(const Element& element, Object& object) {
    using Kind = Figure::Kind;
    constexpr std::pair<const char*, Kind> shapes[] = {{"point", Kind::point},
                                                       {"ellipse", Kind::ellipse},
                                                       {"capsule", Kind::capsule},
                                                       {"polygon", Kind::polygon},
                                                       {"polyline", Kind::polyline}};
    Figure& figure = object.figure;
    figure.size = {std::max(element.number("width").value_or(figure.size.x), 0.0),
                   std::max(element.number("height").value_or(figure.size.y), 0.0)};
    object.is_text = object.is_text || element.has("text");
    for (const auto& [name, kind] : shapes) {
        if (!element.has(name)) continue;
        figure.kind = kind;
        if (kind == Kind::polygon || kind == Kind::polyline) figure.points = element.points(name);
    }
}

class MapParser {
public:
    MapParser(const EditorContext& context, const Element& root)
        : session_(context.session), shared_(context.shared),
          rotates_objects_(context.rotates_objects), open_files_{root.file()} {
        if (const std::string tag = root.tag(); tag != "map" && !tag.empty()) {
            root.fail(fmt::format("this is a {}, not a Tiled map", quote(tag)), "give the .tmx or .tmj file");
        }
        const std::string orientation = root.text("orientation").value_or("orthogonal");
        map_.is_isometric = orientation == "isometric";
        if (map_.is_isometric && context.is_movement_stated && context.movement == Movement::pixels)
            root.fail(R"("isometric" maps are not supported under pixel movement)", choose_tile_movement);
        if (!map_.is_isometric && orientation != "orthogonal") {
            root.fail(quote(orientation) + " maps are not supported",
                      "only orthogonal and isometric ones are; export the layer that blocks as an image and "
                      "use that");
        }
        map_.place = {root.file()};
        types_ = property_types_for(session_, shared_, root.file());
        const std::string order = map_.is_isometric ? "" : root.text("renderorder").value_or("");
        map_.draw_order = {order.starts_with("left") ? -1 : 1, order.ends_with("up") ? -1 : 1};
        map_.tile_size = {root.required("tilewidth", 1, limits::map_side),
                          root.required("tileheight", 1, limits::map_side)};
        map_.background = colour_of(root, "backgroundcolor");
        map_.is_infinite = root.flag("infinite").value_or(false);
        map_.tilesets = read_tilesets(root.children("tileset", "tilesets"));
        read_layers(root, std::nullopt);
        if (map_.cells.empty()) {
            map_.cells = {0, 0, root.required("width", 1, INT32_MAX), root.required("height", 1, INT32_MAX)};
        }
    }

    Map take() { return std::move(map_); }

private:
    /// Has `read` take the root of the file that `user` refers to, unless that file is already being read.
    void follow(const Element& user, const std::string& path,
                const std::function<void(const Element&)>& read) {
        const auto identity = platform::identity_of(path);
        const auto same = [&](const std::string& open) {
            return identity && platform::identity_of(open) == identity;
        };
        auto loop = std::find_if(open_files_.begin(), open_files_.end(), same);
        if (loop != open_files_.end()) {
            std::string chain;
            for (; loop != open_files_.end(); ++loop)
                chain += *loop + " -> ";
            user.fail("files include each other: " + chain + path, "remove one of these references");
        }
        if (open_files_.size() > max_reference_depth) {
            user.fail(fmt::format("files refer to files more than {} deep", max_reference_depth),
                      "refer to the tileset or template directly");
        }
        open_files_.push_back(path);
        read(Element::parse(session_.read_text(path, user.place())));
        open_files_.pop_back();
    }

    TilesetTable read_tilesets(const std::vector<Element>& elements) {
        TilesetTable table;
        for (const Element& element : elements) {
            table[element.required("firstgid", 1, tile_number_bits)] = read_tileset(element);
        }
        return table;
    }

    /// Most maps name the same few files, and each look-up asks the system several times.
    const std::string& path_of(const Element& user, const std::string& reference) {
        const std::string& file = user.file();
        const std::string key = file.substr(0, file.size() - file_name(file).size()) + '\n' + reference;
        return shared_.paths.get(key, [&] {
            return find_named_file(session_, reference, user.place(), map_.place.file, &shared_.folders);
        });
    }

    std::shared_ptr<const Tileset> read_tileset(const Element& element) {
        const auto source = element.text("source");
        // Paths that start with a colon are tilesets built into the editor.
        if (!source || source->starts_with(":/")) return read_own_tileset(element);
        const std::string& path = path_of(element, *source);
        return shared_.tilesets.get(types_->file() + '\n' + path, [&] {
            std::shared_ptr<const Tileset> tileset;
            follow(element, path, [&](const Element& root) {
                if (const std::string tag = root.tag(); tag != "tileset" && !tag.empty())
                    element.fail(quote(path) + " is not a tileset", "refer to a .tsx or .tsj file");
                tileset = read_tileset(root);
            });
            return tileset;
        });
    }

    std::shared_ptr<const Tileset> read_own_tileset(const Element& element) {
        Tileset tileset;
        tileset.traits =
            std::make_shared<const Traits>(types_->with_defaults(types_->traits_of(element), "tileset"));
        tileset.image = image_of(session_, element, is_shared(element));
        if (tileset.image) {
            tileset.tile_size = {element.required("tilewidth", 1, limits::map_side),
                                 element.required("tileheight", 1, limits::map_side)};
        }
        tileset.margin = length_of(element, "margin");
        tileset.spacing = length_of(element, "spacing");
        if (const auto offset = element.child("tileoffset")) {
            tileset.offset = {offset->number("x").value_or(0), offset->number("y").value_or(0)};
        }
        tileset.object_anchor = object_anchor_of(element);
        tileset.fits_grid = element.text("tilerendersize") == "grid";
        tileset.keeps_aspect = element.text("fillmode") == "preserve-aspect-fit";
        for (const Element& tile : element.children("tile", "tiles"))
            tileset.tiles[id_of(tile)] = read_tile(tile);
        if (element.json()) {
            for (const Element& old : element.children(nullptr, "tileproperties")) {
                Traits& traits = tileset.tiles[id_of(old)].own;
                for (const Json& value : old.json()->members())
                    traits.add(std::string(value.key()), value);
            }
        }
        tileset.ids = parse_integer(element.text("tilecount").value_or("")).value_or(tile_number_bits);
        for (auto& [id, tile] : tileset.tiles) {
            tile.traits = types_->with_defaults(tile.own, "tile");
            tileset.ids = std::max(tileset.ids, std::int64_t{id} + 1);
            tileset.has_shapes = tileset.has_shapes || !tile.shapes.empty();
        }
        return std::make_shared<const Tileset>(std::move(tileset));
    }

    [[nodiscard]] bool is_shared(const Element& element) const { return element.file() != map_.place.file; }

    static std::uint32_t id_of(const Element& tile) {
        const auto key = tile.json() ? parse_integer(tile.json()->key()) : std::nullopt;
        return static_cast<std::uint32_t>(key ? *key : tile.required("id", 0, tile_number_bits));
    }

    Tile read_tile(const Element& element) {
        Tile tile;
        tile.own = typed_traits(element, *types_);
        tile.image = image_of(session_, element, is_shared(element));
        tile.corner = {length_of(element, "x"), length_of(element, "y")};
        tile.size = {length_of(element, "width"), length_of(element, "height")};
        if (tile.image && tile.size.area() == 0) {
            const Element image = element.json() ? element : *element.child("image");
            tile.size = {length_of(image, element.json() ? "imagewidth" : "width"),
                         length_of(image, element.json() ? "imageheight" : "height")};
        }
        if (const auto group = element.child("objectgroup")) {
            for (const Element& shape : group->children("object", "objects")) {
                Object object = read_object(shape, {});
                object.figure.place = object.placement();
                if (object.is_text) continue;
                const Piece piece{.traits = types_->with_defaults(object.traits, "object"),
                                  .layer = no_layer_,
                                  .id = shape.text("id").value_or(""),
                                  .visible = object.visible};
                tile.shapes.push_back({piece, std::move(object.figure)});
            }
        }
        const auto animation = element.json() ? element : element.child("animation");
        const auto frames = animation ? animation->children("frame", "animation") : std::vector<Element>();
        if (!frames.empty()) tile.first_frame = frames.front().required("tileid", 0, tile_number_bits);
        return tile;
    }

    const Object& read_template(const Element& user, const std::string& source) {
        const std::string& path = path_of(user, source);
        if (!templates_.contains(path)) {
            follow(user, path, [&](const Element& root) {
                const auto object = root.child("object");
                if (!object) user.fail(quote(path) + " is not a template", "refer to a .tx or .tj file");
                const auto tileset = root.child("tileset");
                const TilesetTable table = tileset ? read_tilesets({*tileset}) : TilesetTable();
                templates_.emplace(path, read_object(*object, table));
            });
        }
        return templates_.at(path);
    }

    Object read_object(const Element& element, const TilesetTable& tilesets) {
        const auto source = element.text("template");
        Object object = source ? read_template(element, *source) : Object{element, {}, {Figure::Kind::box}};
        object.element = element;
        const Traits inherited = std::exchange(object.traits, typed_traits(element, *types_));
        object.traits.inherit(inherited);
        object.position = {element.number("x").value_or(0), element.number("y").value_or(0)};
        object.rotation = element.number("rotation").value_or(object.rotation);
        object.opacity = element.number("opacity").value_or(object.opacity);
        object.visible = element.flag("visible").value_or(object.visible);
        if (const auto gid = static_cast<Gid>(element.integer("gid", INT32_MIN, UINT32_MAX).value_or(0))) {
            object.tile = find_tile(tilesets, gid, element);
        }
        read_shape(element, object);
        return object;
    }

    void read_layers(const Element& holder, std::optional<std::size_t> parent) {
        for (const Element& element : holder.children(nullptr, "layers")) {
            const std::string tag = element.tag();
            const bool has_tiles = tag == "layer" || tag == "tilelayer";
            if (!has_tiles && tag != "objectgroup" && tag != "imagelayer" && tag != "group") continue;

            MapLayer layer = layer_within(parent, element);
            if (has_tiles) layer.kind = EditorLayer::Kind::tiles;
            if (tag == "objectgroup") layer.kind = EditorLayer::Kind::objects;
            if (has_tiles) layer.chunks = chunks_of(element, map_.is_infinite);
            for (const Chunk& chunk : layer.chunks) {
                if (map_.is_infinite) map_.cells = hull(map_.cells, chunk.cells);
            }
            for (const Element& object : element.children("object", "objects")) {
                Object& added = layer.objects.emplace_back(read_object(object, map_.tilesets));
                if (!rotates_objects_) added.rotation = 0;
                if (added.tile) added.traits.inherit(added.tile->tileset->tile(added.tile->id).own);
                added.traits = types_->with_defaults(std::move(added.traits), "object");
            }
            if (tag == "imagelayer") read_image_layer(element, layer);
            map_.layers.push_back(std::move(layer));
            if (tag == "group") read_layers(element, map_.layers.size() - 1);
        }
    }

    [[nodiscard]] MapLayer layer_within(std::optional<std::size_t> parent, const Element& element) const {
        MapLayer layer;
        layer.traits = types_->with_defaults(types_->traits_of(element), "layer");
        layer.parent = parent;
        layer.visible = element.flag("visible").value_or(true);
        layer.offset = {element.number("offsetx").value_or(0), element.number("offsety").value_or(0)};
        layer.tint = tinted(opacity_tint(element.number("opacity").value_or(1)),
                            colour_of(element, "tintcolor").value_or(opacity_tint(1)));
        layer.shown = layer.visible;
        layer.sorts_objects = element.text("draworder") != "index";
        if (parent) {
            const MapLayer& group = map_.layers[*parent];
            layer.offset = {layer.offset.x + group.offset.x, layer.offset.y + group.offset.y};
            layer.tint = tinted(layer.tint, group.tint);
            layer.shown = layer.visible && group.shown;
        }
        return layer;
    }

    void read_image_layer(const Element& element, MapLayer& layer) {
        layer.kind = EditorLayer::Kind::image;
        layer.image = image_of(session_, element, false);
        layer.repeats_x = element.flag("repeatx").value_or(false);
        layer.repeats_y = element.flag("repeaty").value_or(false);
        // Before Tiled 0.15 an image layer had a position in place of an offset.
        layer.offset.x += element.number("x").value_or(0);
        layer.offset.y += element.number("y").value_or(0);
    }

    Session& session_;
    SharedFiles& shared_;
    bool rotates_objects_;
    Map map_;
    std::shared_ptr<const PropertyTypes> types_;
    std::shared_ptr<const LayerInfo> no_layer_ = std::make_shared<const LayerInfo>();
    std::vector<std::string> open_files_;  ///< Each refers to the next.
    std::map<std::string, Object> templates_;
};

}  // namespace

const Tile& Tileset::tile(std::uint32_t id) const {
    static const Tile plain;
    const auto found = tiles.find(id);
    return found == tiles.end() ? plain : found->second;
}

TileRef find_tile(const TilesetTable& tilesets, Gid gid, const Element& user) {
    const Gid number = gid & tile_number_bits;
    auto after = tilesets.upper_bound(number);
    if (after == tilesets.begin()) {
        user.fail(fmt::format("no tileset has tile {}", number),
                  "add the tileset to the map, or erase the tile");
    }
    --after;
    return {after->second, number - after->first, gid & ~tile_number_bits};
}

Map read_map(const EditorContext& context, const Element& root) {
    return MapParser(context, root).take();
}

}  // namespace walkbake::tiled
