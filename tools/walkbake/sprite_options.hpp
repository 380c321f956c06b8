#pragma once

#include "options.hpp"

#include <walkbake/world/sprite.hpp>

namespace walkbake::cli {

/// `--at`, `--frame`, `--rotate`, `--scale` and `--flip`, each with `suffix` after its name.
inline void declare_sprite_options(Options& options, const std::string& suffix, SpriteSpec& sprite) {
    options.point("--at" + suffix, "Where its top-left pixel sits (default 0,0)", sprite.at);
    options.custom("--frame" + suffix, "FRAME", "Use one frame of a sheet: X,Y,W,H, or WxH:N counted from 0",
                   [&sprite](const std::string& value, const Place& place) {
                       sprite.frame = parse_sheet_frame(value, place);
                   });
    options.number("--rotate" + suffix, "DEGREES", "Turn it clockwise about its centre",
                   sprite.transform.degrees, -1e9, 1e9);
    options.custom("--scale" + suffix, "FACTOR", "Scale it about its centre, by one factor or by X,Y",
                   [&sprite](const std::string& value, const Place& place) {
                       const std::size_t comma = value.find(',');
                       const auto factor = [&place](const std::string& text) {
                           return Options::to_number(text, place, 0.0001, 65535);
                       };
                       sprite.transform.scale_x = factor(value.substr(0, comma));
                       sprite.transform.scale_y =
                           factor(comma == value.npos ? value : value.substr(comma + 1));
                   });
    // Names come in threes: left and right, top and bottom, and both.
    options
        .choice("--flip" + suffix, "Mirror it: x swaps left and right (the default), y top and bottom",
                {"x", "y", "xy", "h", "v", "hv", "horizontal", "vertical", "both"},
                [&sprite](std::size_t chosen) {
                    sprite.transform.flip_x = chosen % 3 != 1;
                    sprite.transform.flip_y = chosen % 3 != 0;
                })
        .implied = "x";
}

}  // namespace walkbake::cli
