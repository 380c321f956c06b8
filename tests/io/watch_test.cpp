#include "support/catch.hpp"
#include "support/files.hpp"

#include <walkbake/io/input.hpp>
#include <walkbake/io/output.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/platform/paths.hpp>
#include <walkbake/platform/watch.hpp>

namespace walkbake::test {

TEST_CASE("a watch sees a save that came during the work, but not the work's own outputs") {
    const Folder folder;
    folder.write("a.png", "old picture");
    folder.write("map.tmx", std::string(10000, 'x'));
    const platform::Watch watch;
    Session session;
    static_cast<void>(InputFile::open(folder / "a.png"));
    static_cast<void>(session.list_folder(folder.path()));
    const InputFile map = session.open(folder / "map.tmx");
    for (const char* name : {"a.png", "b/new.png"})
        session.write(folder / name, [](Output& out) { out.write("new"); });
    // This looks at every file there, the temporary ones too.
    session.remove_on_commit(folder.path(), [](const InputFile&) { return false; });
    session.commit();

    SECTION("a file that is cut short") {
        folder.write("map.tmx", "");
        CHECK(map.bytes().back() == std::byte{'x'});
        CHECK(watch.wait_for_change() == folder / "map.tmx");
    }
    SECTION("a file that was looked for") {
        CHECK_FALSE(platform::path_exists(folder / "z/missing.tsx"));
        folder.write("z/missing.tsx", "");
        CHECK(watch.wait_for_change() == folder / "z/missing.tsx");
    }
    SECTION("a new file in a folder") {
        folder.write(".map.tmx.swp", "");
        folder.write("shed.tmx", "");
        CHECK(watch.wait_for_change() == folder / "shed.tmx");
    }
}

}  // namespace walkbake::test
