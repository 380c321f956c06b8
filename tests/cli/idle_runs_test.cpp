// Runs that would prove nothing, or something else than was asked.
#include "support/catch.hpp"
#include "support/program.hpp"

namespace walkbake::test {
namespace {

/// A wall in #FE0000 on white, a blank export, and a Tiled map.
struct Art : Folder {
    Art() {
        write("red.ppm", "P3 3 1 255  255 255 255  255 255 255  254 0 0\n");
        write_png("wall.png", drawn_wall());
        write_png("blank.png", Bitmap({32, 32}));
        write("a.tmx", R"(<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
            <objectgroup name="walls"><object id="1" x="8" y="0" width="8" height="8"/></objectgroup></map>)");
    }

    static Bitmap drawn_wall() {
        Bitmap solid({32, 32});
        fill(solid, {0, 24, 32, 8});
        return solid;
    }

    Outcome walkbake(const std::string& arguments) const { return shell(*this, "walkbake " + arguments); }

    Outcome check_level(const std::string& keys) const {
        write("a.level.json",
              "{" + keys + R"(, "rules": [{"rule": "reachable", "from": [1, 1], "to": [[3, 3]]}]})");
        return walkbake("check a.level.json");
    }
};

}  // namespace

TEST_CASE("a run that checked nothing is bad input") {
    const Art art;
    for (const std::string arguments :
         {"wall.png", "wall.png a.tmx", "wall.png --write-baseline b.json",
          "a.tmx --movement tiles --from 1,1 --to 2,2 --severity reachable=off --severity trap=off "
          "--severity dead_end=off"}) {
        CAPTURE(arguments);
        const Outcome outcome = art.walkbake("check " + arguments);
        CHECK(outcome.status == 2);
        CHECK(outcome.err == Containing{"nothing was checked"});
        CHECK_FALSE(outcome.json().at("ok").boolean());
    }
    REQUIRE(art.check_level(R"("layers": ["wall.png"])").status == 0);
    const Outcome some = art.walkbake("check a.level.json a.tmx");
    CHECK(some.status == 0);
    CHECK(some.err == Containing{"a.tmx: note: nothing was checked in this map"});
}

TEST_CASE("a check refuses a solid layer that has no solid pixel, and says what came nearest") {
    const Art art;
    const auto refusal = [&](const std::string& keys) {
        const Outcome outcome = art.check_level(keys);
        CHECK(outcome.status == 2);
        CHECK(outcome.err.find("warning: \"") == std::string::npos);
        return outcome.err;
    };
    CHECK(refusal(R"("layers": ["wall.png", "blank.png"])") == Containing{"wholly transparent"});
    CHECK(refusal(R"("layers": ["blank.png"], "movement": "tiles")") == Containing{"wholly transparent"});
    CHECK(refusal(R"("layers": ["blank.png"], "map": "a.tmx", "movement": "tiles")") ==
          Containing{"wholly transparent"});
    CHECK(refusal(R"("layers": ["red.ppm"], "size": [9, 9], "solid": "#FF0000")") ==
          Containing{"is #FE0000"});
    CHECK(refusal(R"("layers": ["red.ppm"], "size": [9, 9], "solid": "dark", "threshold": 9)") ==
          Containing{"luma of 76"});
    CHECK(refusal(R"("layers": ["wall.png"], "size": [9, 9])") == Containing{"outside the map"});
    CHECK(art.check_level(R"("layers": [{"image": "blank.png", "optional": true}])").status == 0);

    const Outcome baked = art.walkbake("bake blank.png");
    CHECK(baked.status == 0);
    CHECK(art.walkbake("view blank.png --no-play").status == 0);
    CHECK(baked.err == Containing{"warning: this layer has no solid pixel"});
}

TEST_CASE("a flag that no map of a run obeys is bad input") {
    const Art art;
    REQUIRE(art.walkbake("bake wall.png -o a.wbk").status == 0);
    const std::pair<std::string, std::string> runs[] = {
        {"mask wall.png -o out.png", "--layer walls"},
        {"bake wall.png", "--where solid=true"},
        {"info a.wbk", "--tiles full"},
        {"mask a.tmx", "--values 1"},
        {"mask a.tmx", "--level one"},
        {"mask '" + source_path("samples/editors/vault.ldtk") + "'", "--solid dark"},
        {"view a.tmx --no-play", "--world"},
        {"path a.wbk --from 1,1 --to 2,2", "--solid dark"},
        {"ray a.wbk --from 1,1 --to 2,2", "--tolerance 9"},
        {"field a.wbk --to 1,1", "--background '#FF00FF'"},
        {"check wall.png --from 1,1 --to 2,2", "--threshold 9"},
        {"check a.tmx --movement tiles --from 1,1 --to 2,2", "--body 4x4"},
        {"diff a.tmx a.tmx --movement tiles", "--align corner"},
        {"bake a.tmx --movement tiles", "--cell 4"},
        {"bake a.tmx --movement tiles", "--cell-rule center"},
        {"bake wall.png -o out.json", "--index"},
        {"bake wall.png -o out.wbk", "--simplify 3"},
        {"hit wall.png --point 1,1", "--threshold 9"},
        {"collide wall.png wall.png", "--threshold 9"},
        {"info wall.png", "--units cells"},
        {"init wall.png -o out.level.json", "--layer walls"},
        {"init a.tmx -o out2.level.json", "--solid dark"},
    };
    for (const auto& [command, flag] : runs) {
        CAPTURE(command, flag);
        const Outcome refused = art.walkbake(command + " " + flag);
        CHECK(refused.status == 2);
        CHECK(refused.err == Containing{flag.substr(0, flag.find(' '))});
        CHECK(art.walkbake(command).status == 0);
    }
    CHECK(art.walkbake("mask wall.png --layer walls -o refused.png").out.empty());
    CHECK_FALSE(exists(art / "refused.png"));

    CHECK(art.walkbake("bake wall.png a.tmx --layer walls").status == 0);
    CHECK(art.walkbake("diff a.wbk wall.png --solid alpha").status == 0);
    CHECK(art.walkbake("bake a.tmx --movement tiles --cell 8").status == 0);
}

}  // namespace walkbake::test
