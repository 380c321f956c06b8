#include "../map_options.hpp"
#include "../sprite_options.hpp"

#include <walkbake/draw/results.hpp>
#include <walkbake/image/write.hpp>

namespace walkbake::cli {
namespace {

class HitCommand final : public Command {
public:
    void declare(Options& options) override {
        options.text("IMAGE", "FILE", "An image", sprite_.path).required();
        options.point("--point", "The pixel to test", point_).required();
        options.flag("--bounds", "Treat the image as the filled box round its solid pixels", bounds_);
        declare_picture(options, "Draw the image red, and the point white, or cyan if it hits", picture_);
        declare_solid_options(options, solid_);
        options.group("The image");
        declare_sprite_options(options, "", sprite_);
    }

    Verdict run(Run& run) override {
        const Patch patch = load_sprite(run.session(), sprite_, rule_of_flags(solid_));
        run.lap("load");
        const Placed shape{patch.mask, patch.at};
        const Precision precision = bounds_ ? Precision::bounds : Precision::pixel;
        if (picture_) {
            const Picture picture = overlap_picture(shape, {Body().mask(), point_}, precision);
            run.session().write(*picture_, [&](Output& out) { write_png(out, picture.image()); });
        }
        run.report([&](JsonWriter& json) { json.field("hit", hits(shape, point_, precision)); });
        return Verdict::done;
    }

private:
    SpriteSpec sprite_;
    Point point_;
    SolidChoice solid_;
    bool bounds_ = false;
    std::optional<std::string> picture_;
};

}  // namespace

CommandInfo hit_command() {
    return {
        "hit",
        "Test whether a point lies on an image's solid pixels",
        {"walkbake hit button.png --point 12,30", "walkbake hit ship.png --point 12,30 --rotate 90 --bounds"},
        make_command<HitCommand>};
}

}  // namespace walkbake::cli
