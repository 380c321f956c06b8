#include "property_types.hpp"

#include "../json_values.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::tiled {
namespace {

/// Classes within classes multiply their members.
constexpr std::size_t max_class_members = 4096;

std::vector<std::string> projects_in(const std::string& folder) {
    std::vector<std::string> projects;
    for (const platform::FolderEntry& entry : platform::entries_of(folder))
        if (extension_of(entry.name) == ".tiled-project" && !entry.name.starts_with('.'))
            projects.push_back(entry.name);
    return projects;
}

bool project_holds(const Json& project, const std::string& folder) {
    const std::vector<Json> folders = items_of(project, "folders");
    return folders.empty() || std::any_of(folders.begin(), folders.end(), [&](const Json& held) {
               const auto [root, names] = platform::parts_of(
                   platform::relative_to(folder, canonical_path(path_beside(held.file(), held.string()))));
               return root.empty() && names.front() != "..";
           });
}

PropertyTypes find_property_types(Session& session, const std::string& map) {
    const std::string home = platform::parent_of(canonical_path(map));
    std::string climb;
    for (std::string folder = home;; folder = platform::parent_of(folder), climb += "../") {
        for (const std::string& name : projects_in(folder)) {
            try {
                const Json project = Json::parse(session.read_text(path_beside(map, climb + name)));
                if (folder == home || project_holds(project, home)) return PropertyTypes(project);
            } catch (const Error& error) {
                return PropertyTypes(Error(error.place(),
                                           "the map's classes cannot be looked up: " + error.problem(),
                                           error.remedy()));
            }
        }
        if (folder == platform::parent_of(folder)) return {};
    }
}

}  // namespace

PropertyTypes::PropertyTypes(const Json& project) : file_(project.file()) {
    for (const Json& json : items_of(project, "propertyTypes")) {
        const Element type(json);
        const std::string name = json.at("name").string();
        if (type.tag() == "class") {
            Class& added = classes_.try_emplace(name, Class{json}).first->second;
            for (const Json& use : items_of(json, "useAs"))
                added.uses.insert(use.string());
            for (const Json& member : items_of(json, "members"))
                added.members[member.at("name").string()] = type_of(Element(member));
        } else {
            enums_[name].is_flags = type.flag("valuesAsFlags").value_or(false);
            for (const Json& value : items_of(json, "values"))
                enums_[name].values.push_back(value.string());
        }
    }
    for (auto& [name, one] : classes_)
        work_out_defaults(one, 0);
}

PropertyTypes::Type PropertyTypes::type_of(const Element& property) {
    return {property.text("type").value_or(""), property.text("propertytype").value_or("")};
}

void PropertyTypes::work_out_defaults(Class& one, int depth) {
    if (one.defaults) return;
    if (depth > limits::nesting)
        one.json.fail("this class contains itself", "remove the member that leads back to it");
    Traits defaults;
    for (const Json& member : items_of(one.json, "members")) {
        const Type type = type_of(Element(member));
        if (const auto inner = classes_.find(type.custom); inner != classes_.end())
            work_out_defaults(inner->second, depth + 1);
        if (const auto value = member.find("value"))
            add_json(defaults, member.at("name").string(), type, *value);
        if (defaults.properties.size() > max_class_members)
            one.json.fail(fmt::format("this class has more than {} members", max_class_members),
                          "nest fewer classes");
    }
    one.defaults = std::move(defaults);
}

Traits PropertyTypes::traits_of(const Element& element) const {
    Traits traits{element.text("name").value_or(""), element.text("class").value_or("")};
    const auto list = element.child("properties");
    if (!list) return traits;
    if (!list->json()) {
        for (const Element& property : list->children("property", nullptr))
            add_xml(traits, property.text("name").value_or(""), property);
    } else if (list->json()->is(Json::Kind::object)) {
        for (const Json& member : list->json()->members())
            traits.add(std::string(member.key()), member);
    } else {
        for (const Json& property : list->json()->items()) {
            if (const auto value = property.find("value"))
                add_json(traits, property.at("name").string(), type_of(Element(property)), *value);
        }
    }
    return traits;
}

Traits PropertyTypes::with_defaults(Traits traits, const std::string& use) const {
    if (damage_ && !traits.type.empty()) throw Error(*damage_);
    const auto found = classes_.find(traits.type);
    if (found != classes_.end() && (found->second.uses.empty() || found->second.uses.contains(use)))
        traits.inherit(*found->second.defaults);
    return traits;
}

void PropertyTypes::add_xml(Traits& traits, const std::string& key, const Element& property) const {
    const Type type = type_of(property);
    if (type.basic == "list") {
        const std::vector<Element> items = property.children("item", nullptr);
        if (items.empty()) traits.properties.push_back({key, "", Property::Kind::none});
        for (const Element& item : items)
            add_xml(traits, key, item);
    } else if (type.basic == "class" || property.has("properties")) {
        add_members(traits, key, type, traits_of(property));
    } else {
        add_scalar(traits, key, type, property.text("value").value_or(std::string(property.content())));
    }
}

void PropertyTypes::add_json(Traits& traits, const std::string& key, const Type& type,
                             const Json& value) const {
    if (value.is(Json::Kind::array)) {
        const std::vector<Json> items = value.items();
        if (items.empty()) traits.properties.push_back({key, "", Property::Kind::none});
        for (const Json& item : items) {
            const auto typed = item.is(Json::Kind::object) ? item.find("value") : std::nullopt;
            add_json(traits, key, typed ? type_of(Element(item)) : Type{}, typed.value_or(item));
        }
    } else if (value.is(Json::Kind::object)) {
        // Only the project knows the types of a class's members.
        const auto known = classes_.find(type.custom);
        Traits members;
        for (const Json& member : value.members()) {
            const std::string name(member.key());
            const bool is_typed = known != classes_.end() && known->second.members.contains(name);
            add_json(members, name, is_typed ? known->second.members.at(name) : Type{}, member);
        }
        add_members(traits, key, type, std::move(members));
    } else if (!value.is(Json::Kind::null)) {
        add_scalar(traits, key, type, scalar_text(value));
    }
}

void PropertyTypes::add_members(Traits& traits, const std::string& key, const Type& type,
                                Traits members) const {
    const auto known = classes_.find(type.custom);
    if (known != classes_.end() && known->second.defaults) members.inherit(*known->second.defaults);
    for (Property& member : members.properties) {
        member.name = key + "." + member.name;
        traits.properties.push_back(std::move(member));
    }
}

void PropertyTypes::add_scalar(Traits& traits, const std::string& key, const Type& type,
                               const std::string& value) const {
    const auto add = [&](std::string_view text, Property::Kind kind) {
        traits.properties.push_back({key, std::string(text), kind});
    };
    if (type.basic == "object") {
        const bool is_null = value.empty() || parse_integer(value) == 0;
        add(is_null ? "" : value, is_null ? Property::Kind::none : Property::Kind::reference);
        return;
    }
    const auto known = enums_.find(type.custom);
    const bool may_be_flags = !type.custom.empty() && (known == enums_.end() || known->second.is_flags);
    const bool is_joined = may_be_flags && value.find(',') != std::string::npos;
    add(value, is_joined ? Property::Kind::alias : Property::Kind::value);
    if (is_joined) {
        for (const std::string_view item : split(value, ","))
            add(item, Property::Kind::value);
    }

    // An enum that is stored as a number holds an index, or a bit for each of its values.
    const auto number = type.basic == "int" && known != enums_.end() ? parse_integer(value) : std::nullopt;
    for (std::int64_t i = 0; number && i < std::ssize(known->second.values); ++i) {
        const bool is_set = known->second.is_flags ? i < 32 && (*number >> i & 1) != 0 : *number == i;
        if (is_set) add(known->second.values[static_cast<std::size_t>(i)], Property::Kind::alias);
    }
}

std::shared_ptr<const PropertyTypes> property_types_for(Session& session, SharedFiles& shared,
                                                        const std::string& map) {
    const std::string folder = map.substr(0, map.size() - file_name(map).size());
    return shared.property_types.get(
        folder, [&] { return std::make_shared<const PropertyTypes>(find_property_types(session, map)); });
}

}  // namespace walkbake::tiled
