#pragma once

#include <walkbake/io/json_writer.hpp>
#include <walkbake/level/level.hpp>

#include <map>

namespace walkbake::page {

/// The level's image layers as an array of `{"png","rect"}` parts; empty if it has none. Those of an
/// isometric map are in the pixels of the screen.
void write_painted_art(JsonWriter& json, const Level& level);

/// `{"at","bits"}`
void write_patch(JsonWriter& json, const Patch& patch);

/// The fields `"pixels"` and `"anchor"`.
void write_shape(JsonWriter& json, const Body& body);

/// The bodies that a page draws, each once. They must outlive the list.
class Shapes {
public:
    explicit Shapes(const Level& level) : level_(level) {}

    /// Its index in the list. With the `name` of one of the level's sprites, it brings that image along.
    [[nodiscard]] std::size_t index_of(const Body& body, const std::string& name);
    /// An array of `{"pixels","anchor","sprite"}`.
    void write(JsonWriter& json) const;

private:
    struct Entry {
        const Body* body;
        std::string name;
    };

    [[nodiscard]] std::optional<std::string> sprite_of(const Entry& entry) const;

    const Level& level_;
    std::vector<Entry> entries_;
    std::map<const Body*, std::size_t> indices_;
};

}  // namespace walkbake::page
