#pragma once

#include "importing.hpp"

#include <walkbake/import/import.hpp>

#include <fmt/format.h>

/// Small Tiled maps, written in a few lines.
namespace walkbake::test {

inline std::string xml_property(const std::string& name, const std::string& value,
                                const std::string& type = "string") {
    return fmt::format(R"(<property name="{}" type="{}" value="{}"/>)", name, type, value);
}

inline std::string xml_tile(int id, const std::string& properties) {
    return fmt::format(R"(<tile id="{}"><properties>{}</properties></tile>)", id, properties);
}

inline std::string xml_object(const std::string& attributes, const std::string& properties = "") {
    return fmt::format("<object {}><properties>{}</properties></object>\n", attributes, properties);
}

struct MadeMap {
    Size cells{4, 1};
    Size tile{8, 8};
    std::string tiles = {};  ///< The `<tile>`s of its tileset "t", whose image is `t.png`.
    std::string attributes = {};
    std::string layers = {};

    MadeMap& layer(const std::string& name, const std::string& gids, const std::string& more = "") {
        layers +=
            fmt::format("<layer name='{}' width='{}' height='{}' {}><data encoding='csv'>{}</data></layer>\n",
                        name, cells.w, cells.h, more, gids);
        return *this;
    }
    MadeMap& objects(const std::string& name, const std::string& all, const std::string& more = "") {
        layers += fmt::format("<objectgroup name='{}' {}>\n{}</objectgroup>\n", name, more, all);
        return *this;
    }
    /// The first layer starts on line 3.
    std::string save(const Folder& folder, const std::string& name = "map.tmx") const {
        return folder.write(
            name, fmt::format("<map width='{0}' height='{1}' tilewidth='{2}' tileheight='{3}' {4}>\n"
                              "<tileset firstgid='1' name='t' tilewidth='{2}' tileheight='{3}'>"
                              "<image source='t.png'/>{5}</tileset>\n{6}</map>",
                              cells.w, cells.h, tile.w, tile.h, attributes, tiles, layers));
    }
};

inline ImportOptions configured(const Folder& folder, const std::string& keys) {
    return {.config = folder.write("config.json", "{" + keys + "}")};
}

inline ImportOptions with_terrain(const Folder& folder, const std::string& movement,
                                  const std::string& rules) {
    return configured(folder,
                      fmt::format(R"("movement": "{}", "editor": {{"terrain": [{}]}})", movement, rules));
}

/// All the maps that `path` means, imported as a run would import them.
struct ImportedRun {
    explicit ImportedRun(const std::string& path, const ImportOptions& options = {}) {
        Session session;
        const std::vector<MapSource> sources = list_maps(session, {&path, 1}, options);
        for (const MapSource& source : sources) {
            scenes.push_back(import_scene(session, source, options));
            doubts.insert(doubts.end(), scenes.back().doubts.begin(), scenes.back().doubts.end());
        }
        for (const Error& doubt : finish_import(session, sources))
            doubts.push_back(doubt);
        for (const std::string& line : session.take_messages())
            messages += line + "\n";
    }

    [[nodiscard]] const Scene& scene() const { return scenes.at(0); }
    [[nodiscard]] Grid grid() const { return grid_of(*scene().tiles); }
    [[nodiscard]] std::vector<std::string> destinations(std::size_t map = 0) const {
        std::vector<std::string> places;
        for (const LinkSpec& link : scenes.at(map).links)
            places.push_back(link.to.text);
        return places;
    }

    std::vector<Scene> scenes;
    std::vector<Error> doubts;
    std::string messages;
};

using Texts = std::vector<std::string>;

}  // namespace walkbake::test
