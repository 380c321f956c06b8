#include "baked_file.hpp"
#include "body_list.hpp"
#include "compose.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/level/level.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

constexpr int default_cell_size = 16;

/// The scene takes what the file says, under what a `--config` file has said.
void adopt(Scene& scene, const BakedFile& baked) {
    const GridOptions options = baked.take(baked->grid_options());
    const bool had_body = !baked.bodies().front().spec.empty();
    scene.size = baked->size();
    scene.origin = baked->origin();
    scene.metric = baked->metric();
    if (baked->is_tile_map()) scene.tile_size = options.cell_size;
    if (!scene.cell_size) scene.cell_size = options.cell_size;
    // What was only the default for no body must not bind a body given now.
    if (!scene.cell_rule && (had_body || options.rule.kind != CellRule::Kind::any))
        scene.cell_rule = options.rule;
    if (!scene.align && (had_body || options.align != Align::center)) scene.align = options.align;

    std::vector<NamedPoint> points = baked.take(baked->points());
    std::erase_if(scene.points, [&](const NamedPoint& added) {
        return std::any_of(points.begin(), points.end(),
                           [&](const NamedPoint& own) { return own.name == added.name; });
    });
    scene.points.insert(scene.points.begin(), points.begin(), points.end());
}

void apply_flags(Scene& scene, const LoadOptions& options) {
    scene.invert = scene.invert || options.invert;
    for (const std::string& path : options.carve)
        scene.layers.push_back({ImageFile{path, options.import.solid}, Layer::Op::carve});
    if (options.cell_size) scene.cell_size = options.cell_size;
    if (options.cell_rule) scene.cell_rule = options.cell_rule;
    if (options.align) scene.align = options.align;
}

void warn_of_idle_flags(Session& session, Scene& scene, const LoadOptions& options) {
    const SolidChoice& solid = options.import.solid;
    const auto images = image_files(scene);
    const bool is_bits = images.empty() && (scene.kind == "wbk" || scene.kind == "movingai");
    const auto uses_luma = [](const ImageFile* image) {
        return image->solid.mode == SolidRule::Mode::dark || image->solid.mode == SolidRule::Mode::light;
    };
    // A tolerance may be meant for a sprite.
    if (is_bits && (solid.mode || solid.threshold || (solid.tolerance && options.bodies.empty()))) {
        session.warn({scene.file},
                     "--solid, --tolerance and --threshold change nothing here: this map holds no art");
    } else if (solid.threshold && scene.kind == "image" &&
               std::none_of(images.begin(), images.end(), uses_luma)) {
        session.warn({scene.file}, "--threshold applies only with --solid dark or --solid light");
    }
}

void protect_references(Session& session, Scene& scene) {
    for (const ImageFile* image : image_files(scene))
        session.protect(image->path);
    for (const BodySpec& body : scene.bodies)
        session.protect(body.spec);
    for (const TraceSpec& trace : scene.traces)
        session.protect(trace.path);
}

ImportOptions import_options_of(const LoadOptions& options) {
    ImportOptions import = options.import;
    if (options.cell_size) import.cell_size = options.cell_size;
    return import;
}

const BodyEntry& entry_of(const NamedBody& body) {
    return static_cast<const BodyEntry&>(body);
}

}  // namespace

struct Level::State {
    Session& session;
    Scene scene;
    LoadOptions options;
    std::optional<BakedFile> baked = {};
    Size size = {};
    std::optional<BodyList> bodies = {};
    Lazy<Composed> pixels = {};
    Lazy<std::vector<Gate>> gates = {};
    Lazy<std::vector<CostLayer>> cost_layers = {};
    Lazy<Costs> costs = {};

    /// The body's number in the `.wbk`, if what that holds for it is still true under the flags.
    [[nodiscard]] std::optional<std::size_t> baked_space(const NamedBody& body) const {
        if (!baked || scene.invert || !scene.layers.empty() || options.gates_shut) return std::nullopt;
        return baked->number_of(body);
    }
    [[nodiscard]] std::optional<std::size_t> baked_grid(const NamedBody& body,
                                                        const GridOptions& wanted) const {
        const auto number = baked_space(body);
        if (!number) return std::nullopt;
        const GridOptions had = baked->take((*baked)->grid_options(*number));
        return had.cell_size == wanted.cell_size && had.rule == wanted.rule && had.align == wanted.align
                   ? number
                   : std::nullopt;
    }

    const Composed& composed(const Level& level) {
        return pixels.get([&] {
            Scene source = scene;
            if (baked) source.layers.push_back({std::make_shared<const Mask>(baked->take((*baked)->mask()))});
            Composed result = compose(session, source, size, options.keep_faint);
            if (options.gates_shut)
                for (const Gate& gate : level.gates())
                    blend(result.mask.solid, gate.area.mask.solid, gate.area.at, Blend::unite);
            return result;
        });
    }
};

Level::Level(Session& session, const MapSource& source, const LoadOptions& options)
    : Level(session, import_scene(session, source, import_options_of(options)), options) {}

Level::Level(Session& session, Scene scene, const LoadOptions& options)
    : state_(new State{session, std::move(scene), options}) {
    State& state = *state_;
    if (state.scene.kind == "wbk") adopt(state.scene, state.baked.emplace(session.open(state.scene.file)));
    apply_flags(state.scene, options);
    warn_of_idle_flags(session, state.scene, options);
    protect_references(session, state.scene);
    state.size = measure(session, state.scene);
    state.bodies.emplace(session, state.scene.bodies,
                         state.baked ? state.baked->bodies() : std::vector<NamedBody>{},
                         options.import.solid.tolerance);
}

Level::Level(Level&&) noexcept = default;
Level& Level::operator=(Level&&) noexcept = default;
Level::~Level() = default;

Session& Level::session() const {
    return state_->session;
}

const Scene& Level::scene() const {
    return state_->scene;
}

Size Level::size() const {
    return state_->size;
}

const Mask& Level::mask() const {
    return state_->composed(*this).mask;
}

bool Level::gates_are_shut() const {
    return state_->options.gates_shut;
}

const Bitmap& Level::faint() const {
    return state_->composed(*this).faint;
}

const std::vector<Gate>& Level::gates() const {
    return state_->gates.get([&] {
        const auto& baked = state_->baked;
        std::vector<Gate> gates = baked ? baked->take((*baked)->gates()) : std::vector<Gate>{};
        const auto own = static_cast<std::ptrdiff_t>(gates.size());
        for (Gate& gate : compose_gates(session(), scene(), size()))
            if (std::none_of(gates.begin(), gates.begin() + own,
                             [&](const Gate& other) { return other.name == gate.name; }))
                gates.push_back(std::move(gate));
        return gates;
    });
}

const std::vector<CostLayer>& Level::cost_layers() const {
    return state_->cost_layers.get([&] {
        const auto& baked = state_->baked;
        return baked ? baked->take((*baked)->cost_layers()) : compose_cost_layers(session(), scene(), size());
    });
}

const std::vector<const NamedBody*>& Level::bodies() const {
    return state_->bodies->chosen(state_->options.bodies);
}

const NamedBody& Level::body(const std::string& text, const Place& place) const {
    // The flags come first, because `--body name=shape` overrides the level's body of that name.
    for (const NamedBody* body : bodies())
        if (body->name == text) return *body;
    return state_->bodies->find(text, place);
}

const FreeSpace& Level::free_space(const NamedBody& body) const {
    return entry_of(body).space.get([&] {
        const auto& baked = state_->baked;
        if (const auto number = state_->baked_space(body)) return baked->take((*baked)->free_space(*number));
        return walkbake::free_space(mask(), body.body);
    });
}

GridOptions Level::grid_options(const NamedBody& body) const {
    const bool has_body = !body.spec.empty();
    return {scene().cell_size.value_or(scene().tile_size.value_or(default_cell_size)),
            scene().cell_rule.value_or(CellRule{has_body ? CellRule::Kind::fit : CellRule::Kind::any}),
            scene().align.value_or(has_body && scene().tile_size ? Align::corner : Align::center)};
}

const Grid& Level::grid(const NamedBody& body) const {
    return entry_of(body).grid.get([&] {
        const GridOptions options = grid_options(body);
        const auto& baked = state_->baked;
        if (const auto number = state_->baked_grid(body, options))
            return baked->take((*baked)->grid(*number));

        const Place place{scene().file};
        Grid grid = value_or_throw(bake_grid(mask(), body.body, options), place, "change the grid's options");
        const Costs& costs = state_->costs.get([&] {
            return value_or_throw(bake_costs(cost_layers(), size(), options.cell_size), place,
                                  "change the cost layers");
        });
        grid.costs = {Array<std::uint8_t>::borrow(costs.terrain.view()),
                      Array<double>::borrow(costs.values.view())};
        return grid;
    });
}

bool Level::has_baked_index(const NamedBody& body) const {
    const auto number = state_->baked_grid(body, grid_options(body));
    return number && (*state_->baked)->has_index(*number);
}

std::span<const std::byte> Level::baked_index(const NamedBody& body) const {
    if (!has_baked_index(body)) return {};
    const BakedFile& baked = *state_->baked;
    return baked.take(baked->index_bytes(*baked.number_of(body)));
}

Point Level::point(const std::string& text, const Place& place) const {
    std::vector<Point> found;
    for (const NamedPoint& point : scene().points)
        if (point.name == text) found.push_back(point.at);
    if (found.size() == 1) return require_inside(found.front(), place);
    if (found.size() > 1) {
        std::vector<std::string> places;
        for (const Point at : found)
            places.push_back(fmt::format("{},{}", at.x, at.y));
        throw Error(
            place,
            fmt::format("{} points are called {}: those at {}", found.size(), quote(text), quote_all(places)),
            "give one of those places, or a name of its own to each");
    }
    if (const auto pixel = parse_point(text)) return require_inside(*pixel, place);

    std::vector<std::string> names;
    for (const NamedPoint& point : scene().points)
        names.push_back(point.name);
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    if (names.empty() || text.find(',') != std::string::npos)
        throw Error(place, quote(text) + " is not a point", "write two whole numbers, as in 120,48");
    throw Error(place, "there is no point called " + quote(text), suggest(text, names));
}

Point Level::require_inside(Point pixel, const Place& place) const {
    if (Rect::at({}, size()).contains(pixel)) return pixel;
    throw Error(place,
                fmt::format("the point {},{} lies outside the map {}", pixel.x, pixel.y, quote(scene().file)),
                fmt::format("keep x from 0 to {} and y from 0 to {}", size().w - 1, size().h - 1));
}

Level load_level(Session& session, std::span<const std::string> arguments, const LoadOptions& options) {
    const std::vector<MapSource> maps = list_maps(session, arguments, options.import);
    if (maps.size() == 1) return {session, maps.front(), options};
    std::vector<std::string> names;
    for (const MapSource& map : maps)
        names.push_back(map.level.value_or(map.files.front()));
    throw Error({arguments.front()},
                fmt::format("this command takes one map, not {}: {}", maps.size(), quote_all(names)),
                maps.front().level ? "choose one with --level NAME, or join them with --world"
                                   : "name just one");
}

}  // namespace walkbake
