#include "object_file.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/import/pattern.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

namespace walkbake {
namespace {

/// The YAML parser takes many times a file's size in memory.
constexpr std::size_t max_object_yaml_bytes = 16 << 20;
constexpr const char* entry_remedy = R"(write each object as keys and values, such as "x", "y" and "type")";

/// A coordinate that is left out has a default, but one that is `null` or a list has gone wrong.
void require_plain_value(std::string_view key, bool is_plain, const Place& place) {
    for (const char* coordinate : {"x", "y", "width", "height"})
        if (!is_plain && equal_ignoring_case(key, coordinate))
            throw Error(place, quote(key) + " is not a number", "write one, or leave the key out");
}

/// One entry of either format. Its name is its key, if it has one.
struct ObjectEntry {
    Traits traits;
    Place place;
};

std::vector<ObjectEntry> json_entries(Text text, const ObjectFile& spec) {
    const Json root = Json::parse(std::move(text));
    const auto list = spec.list ? root.find(*spec.list) : root;
    std::vector<ObjectEntry> entries;
    if (!list) return entries;
    for (const Json& json : list->is(Json::Kind::array) ? list->items() : list->members()) {
        if (json.is(Json::Kind::null) || json.key() == "$schema") continue;
        if (!json.is(Json::Kind::object)) json.fail("this entry is not an object", entry_remedy);
        ObjectEntry& entry = entries.emplace_back(ObjectEntry{{std::string(json.key())}, json.place()});
        for (const Json& member : json.members()) {
            require_plain_value(member.key(), member.is(Json::Kind::number) || member.is(Json::Kind::string),
                                member.place());
            entry.traits.add(std::string(member.key()), member);
        }
    }
    return entries;
}

class YamlEntries {
public:
    explicit YamlEntries(Text text) : text_(std::move(text)) {
        if (text_.content.size() > max_object_yaml_bytes)
            throw Error({text_.file}, "a YAML file of objects is at most 16 MiB", "write it as JSON");
    }

    std::vector<ObjectEntry> read(const ObjectFile& spec) {
        try {
            const YAML::Node root = YAML::Load(text_.content);
            if (!spec.list) return read_list(root);
            if (!root.IsMap() && !root.IsNull()) fail(root, "the file has no keys", R"(leave "list" out)");
            for (const auto& member : root) {
                if (equal_ignoring_case(member.first.Scalar(), *spec.list)) return read_list(member.second);
            }
            return {};
        } catch (const YAML::Exception& error) {
            throw Error(place_of(error.mark), "this is not valid YAML: " + error.msg,
                        "check the indentation and the quotes here");
        }
    }

private:
    [[nodiscard]] Place place_of(const YAML::Mark& mark) const {
        return mark.is_null() ? Place{text_.file} : text_.place_at(static_cast<std::size_t>(mark.pos));
    }

    [[noreturn]] void fail(const YAML::Node& node, const std::string& problem,
                           const std::string& remedy) const {
        throw Error(place_of(node.Mark()), problem, remedy);
    }

    std::vector<ObjectEntry> read_list(const YAML::Node& list) {
        if (list.IsScalar()) fail(list, "this is not a list of objects", entry_remedy);
        std::vector<ObjectEntry> entries;
        for (const auto& item : list) {
            const YAML::Node body = list.IsMap() ? item.second : static_cast<const YAML::Node&>(item);
            if (body.IsNull()) continue;
            if (!body.IsMap()) fail(body, "this entry is not an object", entry_remedy);
            ObjectEntry& entry = entries.emplace_back();
            entry.place = place_of(list.IsMap() ? item.first.Mark() : body.Mark());
            if (list.IsMap()) entry.traits.name = item.first.Scalar();
            add(entry.traits, "", body, 0);
        }
        return entries;
    }

    void add(Traits& traits, const std::string& key, const YAML::Node& value, int depth) {
        // An alias repeats what it names, and may name what holds it.
        constexpr std::size_t most_growth = 64;
        constexpr std::size_t always_allowed = 1 << 20;
        bytes_ += sizeof(Property) + key.size() + value.Scalar().size();
        if (depth > limits::nesting || bytes_ > most_growth * text_.content.size() + always_allowed)
            fail(value, "the YAML's aliases or nesting make it too large", "write the values out");

        if (value.IsScalar()) traits.properties.push_back({key, value.Scalar()});
        Traits merged;
        for (const auto& item : value) {
            if (value.IsSequence()) {
                add(traits, key, item, depth + 1);
            } else if (item.first.Scalar() == "<<") {
                add(merged, key, item.second, depth + 1);
            } else {
                if (key.empty())
                    require_plain_value(item.first.Scalar(), item.second.IsScalar(),
                                        place_of(item.first.Mark()));
                add(traits, (key.empty() ? "" : key + ".") + item.first.Scalar(), item.second, depth + 1);
            }
        }
        traits.inherit(merged);
    }

    Text text_;
    std::size_t bytes_ = 0;
};

const std::string* entry_field(const ObjectEntry& entry, std::string_view key) {
    for (const Property& property : entry.traits.properties) {
        if (equal_ignoring_case(property.name, key)) return &property.value;
    }
    return nullptr;
}

double entry_number(const ObjectEntry& entry, std::string_view key, double fallback) {
    const std::string* text = entry_field(entry, key);
    if (!text) return fallback;
    const auto number = parse_number(*text);
    const bool is_size = key == "width" || key == "height";
    if (number && *number <= limits::coordinate && *number >= (is_size ? 0 : -limits::coordinate))
        return *number;
    throw Error(entry.place, fmt::format("{} is {}", quote(key), quote(*text)),
                is_size ? "write a number from 0 up" : "write a number");
}

}  // namespace

ObjectFile read_object_file_key(const Json& json, PointUnits units) {
    if (json.is(Json::Kind::string)) return {json.string(), std::nullopt, units, false, json.place()};
    json.allow_keys({"file", "list", "optional"});
    ObjectFile spec{json.at("file").string(), std::nullopt, units, false, json.place()};
    if (const auto list = json.find("list")) spec.list = list->string();
    if (const auto optional = json.find("optional")) spec.optional = optional->boolean();
    return spec;
}

std::vector<MapObject> read_object_file(Text text, const ObjectFile& spec, const ObjectHome& home) {
    const bool is_json = extension_of(text.file).starts_with(".json");
    const auto layer = std::make_shared<const LayerInfo>(LayerInfo{.traits = {}, .level = home.level});
    const Rect unit = home.unit;
    std::vector<MapObject> objects;
    for (const ObjectEntry& entry :
         is_json ? json_entries(std::move(text), spec) : YamlEntries(std::move(text)).read(spec)) {
        MapObject object{{entry.traits, layer}, {}, entry.place};
        if (const std::string* name = entry_field(entry, "name")) object.traits.name = *name;
        if (const std::string* type = entry_field(entry, "type")) object.traits.type = *type;
        if (const std::string* id = entry_field(entry, "id")) object.id = *id;
        const Vec size{entry_number(entry, "width", 1) * unit.w, entry_number(entry, "height", 1) * unit.h};
        const Affine corner = Affine::shift(unit.x + entry_number(entry, "x", 0) * unit.w,
                                            unit.y + entry_number(entry, "y", 0) * unit.h);
        object.figure = {
            size.x > 0 || size.y > 0 ? Figure::Kind::box : Figure::Kind::point, size, {}, corner};
        objects.push_back(std::move(object));
    }
    return objects;
}

}  // namespace walkbake
