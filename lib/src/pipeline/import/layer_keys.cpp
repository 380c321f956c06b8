#include "layer_keys.hpp"

#include "painted/legend_file.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/import/named_file.hpp>
#include <walkbake/scene/notation.hpp>

namespace walkbake {

std::string path_in(Session& session, const Json& value) {
    return find_named_file(session, value.string(), value.place());
}

SolidChoice read_solid(const Json& object) {
    SolidChoice choice;
    if (const auto solid = object.find("solid")) parse_solid(solid->string(), solid->place(), choice);
    if (const auto tolerance = object.find("tolerance")) choice.tolerance = tolerance->integer(0, 255);
    if (const auto tolerance = object.find("colour_tolerance"))
        choice.colour_tolerance = tolerance->integer(0, 255);
    if (const auto threshold = object.find("threshold")) choice.threshold = threshold->integer(0, 256);
    if (const auto colour = object.find("background"))
        choice.background = parse_rgb(colour->string(), colour->place());
    return choice;
}

Size read_map_size(const Json& value) {
    const Point sides = value.point();
    require_map_size(sides.x, sides.y, value.place());
    return {sides.x, sides.y};
}

Layer read_placed_image(Session& session, const Json& object) {
    const Json image = object.at("image");
    const auto invert = object.find("invert");
    Layer layer{ImageFile{path_in(session, image), read_solid(object), invert && invert->boolean()}};
    layer.place = image.place();
    if (const auto offset = object.find("offset")) layer.offset = offset->point();
    if (const auto size = object.find("size")) layer.size = read_map_size(*size);
    if (const auto scale = object.find("scale")) {
        if (layer.size) scale->fail(R"("scale" and "size" both say how large this image is)", "keep one");
        if (scale->number() <= 0) scale->fail("a scale must be above 0", "write 0.5 for half the size");
        layer.scale = scale->number(0, limits::map_side);
    }
    return layer;
}

Layer read_layer(Session& session, const Json& value) {
    if (value.is(Json::Kind::string))
        return {.source = ImageFile{path_in(session, value)}, .place = value.place()};
    value.allow_keys({"image", "op", "cost", "offset", "scale", "solid", "tolerance", "threshold",
                      "background", "optional", "size", "invert", "colours", "colour_tolerance"});
    Layer layer = read_placed_image(session, value);
    if (const auto optional = value.find("optional")) layer.is_optional = optional->boolean();
    const auto cost = value.find("cost");
    if (const auto op = value.find("op")) {
        layer.op = static_cast<Layer::Op>(op->choice({"solid", "carve", "cost", "art"}));
    }
    if (layer.op == Layer::Op::cost) {
        layer.cost = value.at("cost").number(limits::min_cost, limits::max_cost);
    } else if (cost) {
        cost->fail("only a cost layer has a cost", R"(add "op": "cost", or remove this key)");
    }
    if (const auto colours = value.find("colours")) {
        if (layer.op != Layer::Op::solid || value.find("solid"))
            colours->fail("a legend says by itself what each pixel does",
                          R"(remove this layer's "op" and "solid")");
        std::get<ImageFile>(layer.source).legend = read_legend(*colours);
    }
    return layer;
}

}  // namespace walkbake
