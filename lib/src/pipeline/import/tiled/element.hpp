#pragma once

#include <walkbake/import/piece.hpp>

namespace pugi {
struct xml_node_struct;
}

namespace walkbake::tiled {

struct XmlFile;

/// An XML element or a JSON object. Tiled gives the two nearly the same names, so one reader serves both.
/// Copies share the file. A value of the wrong kind throws an `Error` at its place.
class Element {
public:
    /// The root of a file of either kind. Refuses nesting past `limits::nesting`.
    [[nodiscard]] static Element parse(Text text);
    explicit Element(Json json) : json_(std::move(json)) {}

    /// Unset for XML.
    [[nodiscard]] const std::optional<Json>& json() const { return json_; }
    /// An element's name, or an object's `type`.
    [[nodiscard]] std::string tag() const;
    [[nodiscard]] const std::string& file() const;
    /// Logarithmic in the file's lines.
    [[nodiscard]] Place place() const;
    [[noreturn]] void fail(const std::string& problem, const std::string& remedy) const;

    // Attributes, or members. Nothing if they are absent.
    [[nodiscard]] std::optional<std::string> text(const char* name) const;
    [[nodiscard]] std::optional<bool> flag(const char* name) const;
    /// Within `limits::coordinate`.
    [[nodiscard]] std::optional<double> number(const char* name) const;
    [[nodiscard]] std::optional<std::int64_t> integer(const char* name, std::int64_t min,
                                                      std::int64_t max) const;
    /// One that must be there.
    [[nodiscard]] int required(const char* name, int min, int max) const;

    /// The text inside an XML element.
    [[nodiscard]] std::string_view content() const;
    [[nodiscard]] std::optional<Element> child(const char* name) const;
    /// The elements called `xml_name`, or all for a null one; in JSON, the items of `json_key`.
    [[nodiscard]] std::vector<Element> children(const char* xml_name, const char* json_key) const;
    /// Whether there is an element called `name`, or a member that is not false.
    [[nodiscard]] bool has(const char* name) const;

    /// The vertices of the `polygon` or `polyline`.
    [[nodiscard]] std::vector<Vec> points(const char* shape) const;

private:
    Element(std::shared_ptr<const XmlFile> file, pugi::xml_node_struct* node)
        : xml_(std::move(file)), node_(node) {}

    std::optional<Json> json_;
    std::shared_ptr<const XmlFile> xml_;
    pugi::xml_node_struct* node_ = nullptr;
};

}  // namespace walkbake::tiled
