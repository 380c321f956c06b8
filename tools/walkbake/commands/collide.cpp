#include "../map_options.hpp"
#include "../sprite_options.hpp"

#include <walkbake/draw/results.hpp>
#include <walkbake/image/write.hpp>

namespace walkbake::cli {
namespace {

class CollideCommand final : public Command {
public:
    void declare(Options& options) override {
        options.text("A", "FILE", "An image", a_.path).required();
        options.text("B", "FILE", "Another image", b_.path).required();
        options.flag("--bounds", "Treat each image as the filled box round its solid pixels", bounds_);
        declare_picture(options, "Draw A red, B white, their overlap cyan and its box green", picture_);
        declare_solid_options(options, solid_);
        options.group("Image A");
        declare_sprite_options(options, "-a", a_);
        options.group("Image B");
        declare_sprite_options(options, "-b", b_);
    }

    Verdict run(Run& run) override {
        const Patch first = load_sprite(run.session(), a_, rule_of_flags(solid_));
        const Patch second = load_sprite(run.session(), b_, rule_of_flags(solid_));
        run.lap("load");

        const Placed a{first.mask, first.at};
        const Placed b{second.mask, second.at};
        const Precision precision = bounds_ ? Precision::bounds : Precision::pixel;
        const auto rect = overlap_rect(a, b, precision);
        const std::int64_t area = overlap_area(a, b, precision);
        run.lap("collide");

        if (picture_)
            run.session().write(
                *picture_, [&](Output& out) { write_png(out, overlap_picture(a, b, precision).image()); });
        run.report([&](JsonWriter& json) {
            json.field("colliding", rect.has_value()).field("rect", rect).key("point");
            if (rect) {
                json.begin_array().value(Centre::of(*rect).x).value(Centre::of(*rect).y).end_array();
            } else {
                json.null();
            }
            json.field("area", area);
        });
        return Verdict::done;
    }

private:
    SpriteSpec a_;
    SpriteSpec b_;
    SolidChoice solid_;
    bool bounds_ = false;
    std::optional<std::string> picture_;
};

}  // namespace

CommandInfo collide_command() {
    return {"collide",
            "Find where the solid pixels of two images overlap",
            {"walkbake collide ship.png rock.png --at-b 40,-12 --tolerance 20",
             "walkbake collide sheet.png rock.png --frame-a 32x32:3 --rotate-a 30 --picture overlap.png"},
            make_command<CollideCommand>};
}

}  // namespace walkbake::cli
