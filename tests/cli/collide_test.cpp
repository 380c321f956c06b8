#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/random.hpp"

#include <walkbake/image/read.hpp>
#include <walkbake/image/write.hpp>

namespace walkbake::test {

namespace {

struct Sprites : Folder {
    Sprites() {
        write_png("hook.png", drawn({"####", "#..."}));
        write_png("block.png", drawn({"###", "###", "###"}));
        write_png("sheet.png", drawn({"#..#", "....", "....", "#..#"}));
        StringOutput shadow;
        walkbake::write_png(shadow, Image::filled({4, 4}, {0, 0, 0, 20}));
        write("shadow.png", shadow.take());
    }

    std::string report(const std::string& arguments) const {
        const Outcome outcome = shell(*this, "walkbake " + arguments);
        return outcome.status == 0 ? outcome.out : outcome.err;
    }
    bool hit(const std::string& arguments) const {
        return shell(*this, "walkbake hit " + arguments).json().at("hit").boolean();
    }
};

const std::string apart = R"({"schema":1,"colliding":false,"rect":null,"point":null,"area":0})"
                          "\n";

}  // namespace

TEST_CASE("collide reports the overlap in the common space") {
    const Sprites sprites;
    CHECK(sprites.report("collide hook.png block.png --at-a -5,-7 --at-b -6,-8") ==
          R"({"schema":1,"colliding":true,"rect":{"x":-5,"y":-7,"w":2,"h":2},"point":[-4,-6],"area":3})"
          "\n");
    CHECK(sprites.report("collide hook.png block.png --at-b 1,1") == apart);
    CHECK(sprites.report("collide hook.png block.png --at-b 1,1 --bounds") ==
          Containing{R"("point":[2.5,1.5],"area":3)"});
    CHECK(sprites.report("collide shadow.png block.png --tolerance 19") == Containing{R"("area":9)"});
    CHECK(sprites.report("collide shadow.png block.png --tolerance 20 --bounds") == apart);
}

TEST_CASE("collide transforms each image about its centre") {
    const Sprites sprites;
    CHECK(sprites.report("collide --flip-a hook.png block.png --at-b 1,1") ==
          Containing{R"({"x":3,"y":1,"w":1,"h":1})"});
    CHECK(sprites.report("collide block.png hook.png --at-a 1,1 --flip-b y") == Containing{R"("area":3)"});
    CHECK(sprites.report("collide hook.png hook.png --rotate-a 180 --flip-b xy") ==
          Containing{R"("area":5)"});
    CHECK(sprites.report("collide hook.png block.png --rotate-a 90 --scale-b 9") ==
          Containing{R"({"x":1,"y":-1,"w":2,"h":4})"});
    CHECK(sprites.report("collide block.png block.png --scale-a 3,1 --at-b 5,0") ==
          Containing{R"("area":3)"});
    CHECK(sprites.report("collide hook.png block.png --scale-a 60000") == Containing{"use a smaller scale"});
}

TEST_CASE("hit tests a point against a shape, its box or a frame of a sheet") {
    const Sprites sprites;
    CHECK(sprites.hit("hook.png --point 0,1"));
    CHECK_FALSE(sprites.hit("hook.png --point 1,1"));
    CHECK(sprites.hit("hook.png --point 1,1 --bounds"));
    CHECK_FALSE(sprites.hit("hook.png --point -1,0 --bounds"));
    CHECK(sprites.hit("sheet.png --frame 2x2:2 --point 0,1"));
    CHECK_FALSE(sprites.hit("sheet.png --frame 2x2:1 --point 0,1"));
    CHECK(sprites.hit("sheet.png --frame 2,2,2,2 --at 10,10 --point 11,11"));
    CHECK(sprites.report("hit sheet.png --frame 2x2:4 --point 0,0") == Containing{"count from 0 to 3"});
    CHECK(sprites.report("hit sheet.png --frame 3,3,2,2 --point 0,0") == Containing{"reaches outside"});
    CHECK(sprites.report("hit sheet.png --frame 2 --point 0,0") == Containing{"X,Y,W,H"});
}

TEST_CASE("the picture of a collision shows both images, the overlap and its box") {
    const Sprites sprites;
    REQUIRE(shell(sprites, "walkbake collide hook.png block.png --at-b 2,0 --picture p.png").status == 0);
    const Image picture = read_image(InputFile::open(sprites / "p.png"));
    const auto count = [&](Rgba colour) {
        return std::count(picture.pixels.begin(), picture.pixels.end(), colour);
    };
    const auto red = static_cast<double>(count({255, 0, 0, 255}));
    const auto cyan = static_cast<double>(count({0, 255, 255, 255}));
    const auto white = static_cast<double>(count({255, 255, 255, 255}));
    CHECK(red / cyan == Approx(3.0 / 2).epsilon(0.05));
    CHECK(white / cyan == Approx(7.0 / 2).epsilon(0.05));
    CHECK(count({0, 255, 0, 255}) > 0);
}

}  // namespace walkbake::test
