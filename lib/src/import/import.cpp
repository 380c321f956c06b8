#include "importers.hpp"

#include <walkbake/image/read.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <array>

namespace walkbake {
namespace {

Scene import_images(const ImportJob& job) {
    Scene scene;
    for (const std::string& path : job.source.files)
        scene.layers.push_back({ImageFile{path}});
    return scene;
}

struct Importer {
    std::string_view kind;
    std::string_view extension;
    Scene (*run)(const ImportJob&);
};

constexpr Importer images{"image", "", import_images};
constexpr Importer baked{"wbk", ".wbk", [](const ImportJob&) { return Scene{}; }};
constexpr std::array importers{
    baked,
    Importer{"level", ".json", import_level_file},
    Importer{"movingai", ".map", import_moving_ai},
};

/// Binary formats are told by their first bytes, and text formats by their extension.
const Importer& importer_for(const InputFile& file) {
    const std::string head = file.head(32);
    if (looks_like_image(head)) return images;
    if (head.starts_with("\x89WBK")) return baked;
    for (const Importer& importer : importers)
        if (extension_of(file.path()) == importer.extension) return importer;
    return images;
}

}  // namespace

std::vector<MapSource> list_maps(Session& session, std::span<const std::string> arguments,
                                 const ImportOptions& options) {
    std::vector<MapSource> maps;
    std::optional<std::size_t> layered;
    for (const std::string& path : arguments) {
        const bool is_layer = !options.each && &importer_for(session.open(path)) == &images;
        if (is_layer && layered) {
            maps[*layered].files.push_back(path);
            continue;
        }
        if (is_layer) layered = maps.size();
        maps.push_back({stem_of(path), {path}});
    }
    return maps;
}

Scene import_scene(Session& session, const MapSource& source, const ImportOptions& options) {
    const InputFile file = session.open(source.files.front());
    const Importer& importer = importer_for(file);
    Scene scene = importer.run({session, source, file, options});
    scene.name = source.name;
    scene.file = file.path();
    scene.kind = importer.kind;
    if (options.config) apply_config(Json::parse(session.read_text(*options.config)), scene);
    for (ImageFile* image : image_files(scene))
        image->solid = options.solid.over(image->solid);
    return scene;
}

}  // namespace walkbake
