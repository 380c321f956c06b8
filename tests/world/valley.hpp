#pragma once

#include "support/catch.hpp"
#include "support/program.hpp"

#include <fmt/format.h>

namespace walkbake::test {

/// A copy of the sample game, to edit.
class Valley {
public:
    Valley() {
        REQUIRE(shell(folder, "cp -r '" + source_path("samples/valley") + "' old && cp -r old new").status ==
                0);
    }

    void replace(const std::string& file, const std::string& from, const std::string& to) const {
        std::string text = folder.read("new/" + file);
        REQUIRE(text.find(from) != std::string::npos);
        folder.write("new/" + file, text.replace(text.find(from), from.size(), to));
    }
    /// Adds a terrain rule that blocks the objects called `name`.
    void block(const std::string& name) const {
        replace("valley.world.json", R"("terrain": [)",
                R"("terrain": [{"match": {"name": ")" + name + R"("}, "is": "solid"},)");
    }
    void add_object(const std::string& map, const std::string& name, Rect cells) const {
        replace(
            "maps/" + map + ".tmx", " </objectgroup>",
            fmt::format(R"(<object id="99" name="{}" x="{}" y="{}" width="{}" height="{}"/> </objectgroup>)",
                        name, cells.x * 32, cells.y * 32, cells.w * 32, cells.h * 32));
    }
    /// Makes the edits so far part of the old revision.
    void commit() const { REQUIRE(shell(folder, "rm -r old && cp -r new old").status == 0); }
    [[nodiscard]] Outcome check(const std::string& flags = "") const {
        return shell(folder, "walkbake check new/valley.world.json " + flags);
    }
    [[nodiscard]] Outcome diff(const std::string& flags = "") const {
        return shell(folder, "walkbake diff old/valley.world.json new/valley.world.json " + flags);
    }

    Folder folder;
};

inline std::vector<std::string> texts_of(const Json& list) {
    std::vector<std::string> texts;
    for (const Json& item : list.items())
        texts.push_back(item.string());
    return texts;
}

}  // namespace walkbake::test
