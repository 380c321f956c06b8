#pragma once

#include "../shared_files.hpp"
#include "element.hpp"

#include <walkbake/io/session.hpp>

#include <set>

namespace walkbake::tiled {

/// Reads custom properties, with the classes and enums that a `.tiled-project` defines.
class PropertyTypes {
public:
    /// For a map without a project.
    PropertyTypes() = default;
    explicit PropertyTypes(const Json& project);
    /// For a project that cannot be read. That matters, and is thrown, only once something has a class.
    explicit PropertyTypes(const Error& damage) : file_(damage.place().file), damage_(damage) {}

    /// The project's, or empty.
    [[nodiscard]] const std::string& file() const { return file_; }

    /// The name, the `class` and the custom properties that `element` itself has.
    [[nodiscard]] Traits traits_of(const Element& element) const;
    /// `traits` with the members of its class, if that may be used for a `tile`, `object`, `layer` or
    /// `tileset`.
    [[nodiscard]] Traits with_defaults(Traits traits, const std::string& use) const;

private:
    /// `object`, `list`, `class` and so on, and the name of an enum or a class.
    struct Type {
        std::string basic = {};
        std::string custom = {};
    };
    struct Class {
        Json json;
        std::set<std::string> uses = {};  ///< Empty for any.
        std::map<std::string, Type> members = {};
        std::optional<Traits> defaults = {};
    };
    struct Enum {
        std::vector<std::string> values;
        bool is_flags = false;
    };

    [[nodiscard]] static Type type_of(const Element& property);
    void work_out_defaults(Class& one, int depth);
    void add_xml(Traits& traits, const std::string& key, const Element& property) const;
    void add_json(Traits& traits, const std::string& key, const Type& type, const Json& value) const;
    void add_scalar(Traits& traits, const std::string& key, const Type& type, const std::string& value) const;
    /// Adds `members`, and what they leave out of their class.
    void add_members(Traits& traits, const std::string& key, const Type& type, Traits members) const;

    std::string file_;
    std::optional<Error> damage_;
    std::map<std::string, Class> classes_;
    std::map<std::string, Enum> enums_;
};

/// Those of the nearest project that holds `map`, in its folder or one above. Never null.
[[nodiscard]] std::shared_ptr<const PropertyTypes> property_types_for(Session& session, SharedFiles& shared,
                                                                      const std::string& map);

}  // namespace walkbake::tiled
