#pragma once

#include <walkbake/grid/grid.hpp>
#include <walkbake/io/error.hpp>
#include <walkbake/scene/rules.hpp>
#include <walkbake/scene/solid_choice.hpp>
#include <walkbake/store/contents.hpp>

#include <memory>
#include <variant>

namespace walkbake {

/// An image that is read only when it is needed, as a stream.
struct ImageFile {
    std::string path;
    SolidChoice solid = {};
};

/// Pixels with their place in a map. An image file counts as art too; a mask that an importer drew does not.
struct Layer {
    enum class Op : std::uint8_t {
        solid,  ///< Blocks.
        carve,  ///< Clears what blocks, after all solid layers.
        cost,   ///< Gives the cells under it `cost`.
        art,    ///< Only shows in pictures.
    };

    std::variant<ImageFile, std::shared_ptr<const Mask>, std::shared_ptr<const Image>> source;
    Op op = Op::solid;
    Point offset = {};
    int scale = 1;  ///< Each pixel is repeated this often along both axes.
    double cost = 1;
    Place place = {};  ///< Where it was written.
};

/// A body as written: `24x32`, `ellipse:24x16`, or the path of a sprite.
struct BodySpec {
    std::string name;
    std::string spec;
    Place place = {};
    std::optional<int> tolerance = {};  ///< For a sprite's alpha.
};

struct GateSpec {
    std::string name;
    std::variant<Layer, Rect> area;
    std::vector<std::string> opened_by;
    Place place = {};
};

struct TraceSpec {
    std::string path;
    Place place = {};
};

/// A map as its source describes it. Every importer yields one. Positions are map pixels, and paths are
/// relative to the working folder.
struct Scene {
    std::string name;  ///< What `{name}` stands for.
    std::string file;  ///< The file that reports name.
    std::string kind;  ///< `image`, `level`, `tiled`, `ldtk`, `ros`, `movingai` or `wbk`.

    std::vector<Layer> layers;          ///< From the bottom up.
    std::optional<Size> size;           ///< If unset, as far as the layers reach.
    Point origin;                       ///< Where pixel (0,0) lies in the source's own coordinates.
    std::optional<MetricFrame> metric;  ///< The same for a source in metres.
    bool invert = false;                ///< Flips the union of the solid layers.
    std::optional<int> tile_size;  ///< Of a tile map: its default cell, where a body aligns by its corner.

    std::optional<int> cell_size;
    std::optional<CellRule> cell_rule;
    std::optional<Align> align;

    std::vector<BodySpec> bodies;  ///< The first is the default.
    std::vector<NamedPoint> points;
    std::vector<GateSpec> gates;
    std::vector<TraceSpec> traces;
    Rules rules;
};

/// The image files of the scene's layers and gates.
[[nodiscard]] std::vector<ImageFile*> image_files(Scene& scene);

}  // namespace walkbake
