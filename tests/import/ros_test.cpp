#include "support/catch.hpp"
#include "support/files.hpp"

#include <walkbake/image/write.hpp>
#include <walkbake/level/level.hpp>

namespace walkbake::test {
namespace {

bool ros_blocks(Rgba colour, const std::string& keys) {
    const Folder folder;
    StringOutput png;
    write_png(png, Bitmap({1, 1}), colour, colour);
    folder.write("map.png", png.take());
    Session session;
    const std::vector files{folder.write("map.yaml", "image: map.png\n" + keys)};
    return count_set(load_level(session, files, {}).mask().solid) == 1;
}

}  // namespace

TEST_CASE("a ROS map's colours count by their luma") {
    CHECK(ros_blocks({255, 150, 255, 255}, ""));          // The mean is 220, and the luma 193.
    CHECK_FALSE(ros_blocks({255, 255, 0, 255}, ""));      // 170 and 226.
    CHECK(ros_blocks({80, 0, 255, 255}, "mode: scale"));  // 112 and 53.
    CHECK_FALSE(ros_blocks({0, 0, 255, 255}, "mode: raw"));
}

TEST_CASE("a ROS map's alpha means unknown, except in raw mode") {
    CHECK(ros_blocks({255, 255, 255, 254}, "mode: trinary"));
    CHECK(ros_blocks({255, 255, 255, 254}, "mode: scale"));
    CHECK_FALSE(ros_blocks({0, 0, 0, 0}, "mode: raw\nnegate: 1"));
    CHECK(ros_blocks({101, 101, 101, 255}, "mode: raw\noccupied_thresh: 1"));
}

TEST_CASE("a ROS map's yaw is a number, or nan for none") {
    CHECK(error_of([] { ros_blocks({}, "origin: [1, 2, 1.57rad]"); }) ==
          Containing{R"(map.yaml:2: "origin" cannot be "1.57rad")"});
    CHECK(error_of([] { ros_blocks({}, "origin: [1, 2, [0]]"); }) == Containing{R"("origin" cannot be)"});
    for (const std::string yaw : {"nan", "-nan", ".NaN", "-1.57"})
        CHECK(ros_blocks({0, 0, 0, 255}, "origin: [1, 2, " + yaw + "]"));
}

TEST_CASE("a warning of a path that was guessed tells both paths from the same folder") {
    const Folder folder;
    folder.write_png("maps/lab.png", drawn({"#."}));
    Session session;
    const std::vector files{
        folder.write("maps/lab.yaml", "image: maps/lab.png\nfree_thresh: 0.2\noccupied_thresh: 0.6")};
    static_cast<void>(load_level(session, files, {}));
    CHECK(session.take_messages().at(0) ==
          Containing{R"(/maps/maps/lab.png", so ")" + folder / "maps/lab.png"});
}

TEST_CASE("a grey on a ROS threshold falls as in Nav2") {
    CHECK_FALSE(ros_blocks({204, 204, 204, 255}, "free_thresh: 0.2"));
    CHECK(ros_blocks({203, 203, 203, 255}, "free_thresh: 0.2"));
    CHECK(ros_blocks({90, 90, 90, 255}, "mode: scale\noccupied_thresh: 0.648"));
    CHECK_FALSE(ros_blocks({90, 90, 90, 255}, "mode: scale\noccupied_thresh: 0.65"));
}

}  // namespace walkbake::test
