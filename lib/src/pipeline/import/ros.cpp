#include "importers.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/image/read.hpp>
#include <walkbake/import/named_file.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace walkbake {
namespace {

/// A map's YAML is a few lines, and the parser takes many times a file's size in memory.
constexpr std::size_t max_yaml_bytes = 1 << 20;
/// What map savers paint unexplored space with.
constexpr int unknown_grey = 205;

/// The keys of a YAML file. A wrong value throws an `Error` at its place.
class Settings {
public:
    explicit Settings(Text text) : text_(std::move(text)) {
        try {
            root_ = YAML::Load(text_.content);
        } catch (const YAML::Exception& error) {
            throw Error(place_of(error.mark), "this is not valid YAML: " + error.msg,
                        "write one \"key: value\" a line");
        }
        if (!root_.IsMap() || !find("image")) {
            throw Error({text_.file}, "this is not a ROS map: it has no \"image\"",
                        "give the YAML file that the map saver wrote beside its image");
        }
    }

    [[nodiscard]] std::optional<YAML::Node> find(std::string_view key) const {
        for (const auto& entry : root_) {
            if (lower(entry.first.Scalar()) == key && !entry.second.IsNull()) return entry.second;
        }
        return std::nullopt;
    }

    [[nodiscard]] Place place_of(const YAML::Mark& mark) const {
        return mark.is_null() ? Place{text_.file} : text_.place_at(static_cast<std::size_t>(mark.pos));
    }

    [[noreturn]] void fail(const YAML::Node& value, std::string_view key, const std::string& remedy) const {
        throw Error(
            place_of(value.Mark()),
            fmt::format("{} cannot be {}", quote(key), value.IsScalar() ? quote(value.Scalar()) : "this"),
            remedy);
    }

    [[nodiscard]] double number(const YAML::Node& value, std::string_view key, double min, double max) const {
        const auto number = parse_number(value.Scalar());
        if (!number || *number < min || *number > max) {
            fail(value, key, fmt::format("write a number from {} to {}", min, max));
        }
        return *number;
    }

    [[nodiscard]] double number(std::string_view key, double min, double max, double fallback) const {
        const auto value = find(key);
        return value ? number(*value, key, min, max) : fallback;
    }

    /// Which of `words` the value is; the first if there is no value.
    [[nodiscard]] std::size_t choice(std::string_view key, const std::vector<std::string>& words) const {
        const auto value = find(key);
        if (!value) return 0;
        const auto found = std::find(words.begin(), words.end(), lower(value->Scalar()));
        if (found == words.end()) fail(*value, key, suggest(value->Scalar(), words));
        return found - words.begin();
    }

private:
    Text text_;
    YAML::Node root_;
};

enum class Mode : std::uint8_t { trinary, scale, raw };

/// Whether an opaque pixel blocks, by its luma.
using BlockTable = std::array<bool, 256>;

/// In single precision, as Nav2's map server has it, since a grey can lie exactly on a threshold.
BlockTable block_table(const Settings& settings, Mode mode) {
    const bool negate =
        settings.choice("negate", {"0", "1", "false", "true", "no", "yes", "off", "on"}) % 2 == 1;
    const auto occupied = static_cast<float>(settings.number("occupied_thresh", 0, 1, 0.65));
    const auto free = static_cast<float>(settings.number("free_thresh", 0, 1, 0.196));
    const auto blocks_at = [&](float grey) {
        // A raw value is a percentage, and unknown above 100.
        if (mode == Mode::raw) return grey / 100 >= occupied && grey / 100 > free;
        const float occupancy = negate ? grey / 255 : 1 - grey / 255;
        if (occupancy <= free) return false;
        if (mode == Mode::trinary || occupancy >= occupied) return true;
        const float percent = (occupancy - free) / (occupied - free) * 100;
        return std::lround(percent) == 100;
    };
    BlockTable blocks{};
    for (std::size_t grey = 0; grey < blocks.size(); ++grey)
        blocks[grey] = blocks_at(static_cast<float>(grey));
    return blocks;
}

MetricFrame frame_of(const Settings& settings, int height) {
    constexpr double far = 1e9;
    MetricFrame frame{0, 0, settings.number("resolution", 1e-9, far, 1), 0};
    if (const auto origin = settings.find("origin")) {
        if (!origin->IsSequence() || origin->size() < 2 || origin->size() > 3) {
            settings.fail(*origin, "origin", "write it as [x, y, yaw]");
        }
        frame.x = settings.number((*origin)[0], "origin", -far, far);
        frame.y = settings.number((*origin)[1], "origin", -far, far);
        // Old map savers wrote "nan" for no rotation.
        const std::set<std::string> no_yaw{"nan", "-nan", ".nan"};
        if (origin->size() == 3 && !no_yaw.contains(lower((*origin)[2].Scalar())))
            frame.yaw = settings.number((*origin)[2], "origin", -far, far);
    }
    const auto to_nanometres = [](double metres) { return std::round(metres * 1e9) / 1e9; };
    frame.x = to_nanometres(frame.x - std::sin(frame.yaw) * height * frame.resolution);
    frame.y = to_nanometres(frame.y + std::cos(frame.yaw) * height * frame.resolution);
    return frame;
}

int in_pixels(double metres, double resolution) {
    return static_cast<int>(
        std::lround(std::clamp<double>(metres / resolution, -limits::coordinate, limits::coordinate)));
}

}  // namespace

Scene import_ros(Session& session, const InputFile& file) {
    if (file.size() > max_yaml_bytes) {
        throw Error({file.path()}, "this is too large for a ROS map's YAML file",
                    "give the YAML file that the map saver wrote beside its image");
    }
    const Settings settings(read_text(file));
    const auto mode = static_cast<Mode>(settings.choice("mode", {"trinary", "scale", "raw"}));
    const BlockTable blocks = block_table(settings, mode);
    for (const char* key : {"free_thresh", "occupied_thresh"}) {
        if (!settings.find(key))
            session.warn({file.path()}, quote(key) + " is missing, so it takes the usual value");
    }
    const YAML::Node name = *settings.find("image");
    if (name.Scalar().empty()) settings.fail(name, "image", "write the path of the map's image");
    const Place place = settings.place_of(name.Mark());
    const InputFile image = session.open(find_named_file(session, name.Scalar(), place), place);

    Mask mask{Bitmap(read_image_size(image))};
    bool has_unknown_grey = false;
    read_rows(image, [&](int y, std::span<const Rgba> row) {
        const auto bits = mask.solid.edit_row(y);
        for (std::size_t x = 0; x < row.size(); ++x) {
            const int grey = SolidRule::luma(row[x]);
            const bool is_unknown = row[x].a < 255 && mode != Mode::raw;
            has_unknown_grey |= grey == unknown_grey && !is_unknown;
            bits[x / word_bits] |= Word{blocks[grey] || is_unknown} << (x % word_bits);
        }
    });
    if (mode == Mode::trinary && has_unknown_grey && !blocks[unknown_grey]) {
        session.warn({file.path()}, "grey 205, which map savers use for unknown space, is free at this "
                                    "free_thresh; at 0.196 it blocks");
    }

    Scene scene;
    scene.size = mask.size();
    scene.cell_size = 1;
    scene.metric = frame_of(settings, mask.size().h);
    scene.origin = {in_pixels(scene.metric->x, scene.metric->resolution),
                    in_pixels(scene.metric->y, scene.metric->resolution)};
    scene.layers.push_back({.source = ImageFile{image.path()}, .op = Layer::Op::art, .place = place});
    scene.layers.push_back({.source = std::make_shared<const Mask>(std::move(mask)), .place = place});
    return scene;
}

}  // namespace walkbake
