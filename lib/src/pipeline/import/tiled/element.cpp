#include "element.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/import/pattern.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <pugixml.hpp>

#include <cmath>

namespace walkbake::tiled {

struct XmlFile {
    explicit XmlFile(Text read) : text(std::move(read)) {}

    [[nodiscard]] Place place_at(std::ptrdiff_t offset) const {
        return text.place_at(static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)));
    }

    Text text;
    pugi::xml_document document;
};

namespace {

constexpr const char* save_again = "open the file in Tiled and save it again";

struct DeepNodeFinder : pugi::xml_tree_walker {
    pugi::xml_node found;

    bool for_each(pugi::xml_node& node) override {
        if (node.type() == pugi::node_element && depth() >= limits::nesting) found = node;
        return found.empty();
    }
};

std::optional<double> coordinate_in(std::string_view text) {
    const auto value = parse_number(text);
    return value && std::abs(*value) <= limits::coordinate ? value : std::nullopt;
}

}  // namespace

Element Element::parse(Text text) {
    if (trim(text.content).empty()) throw Error({text.file}, "the file is empty", "check that it was saved");
    if (!trim(text.content).starts_with('<')) return Element(Json::parse(std::move(text)));

    const auto file = std::make_shared<XmlFile>(std::move(text));
    const std::string& content = file->text.content;
    const pugi::xml_parse_result result =
        file->document.load_buffer(content.data(), content.size(), pugi::parse_default, pugi::encoding_utf8);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result) {
        throw Error(file->place_at(result.offset),
                    "this is not well-formed XML: " + lower(result.description()),
                    "look for a cut or a merge conflict here, or restore the file");
    }
    DeepNodeFinder deep;
    if (!file->document.traverse(deep)) {
        throw Error(file->place_at(deep.found.offset_debug()),
                    fmt::format("XML is nested more than {} deep", limits::nesting),
                    "use fewer nested groups");
    }
    return {file, file->document.document_element().internal_object()};
}

std::string Element::tag() const {
    return json_ ? text("type").value_or("") : pugi::xml_node(node_).name();
}

const std::string& Element::file() const {
    return json_ ? json_->file() : xml_->text.file;
}

Place Element::place() const {
    return json_ ? json_->place() : xml_->place_at(pugi::xml_node(node_).offset_debug());
}

void Element::fail(const std::string& problem, const std::string& remedy) const {
    throw Error(place(), problem, remedy);
}

std::optional<std::string> Element::text(const char* name) const {
    if (json_) {
        const auto value = json_->find(name);
        return value ? std::optional(scalar_text(*value)) : std::nullopt;
    }
    const pugi::xml_attribute attribute = pugi::xml_node(node_).attribute(name);
    return attribute ? std::optional<std::string>(attribute.value()) : std::nullopt;
}

std::optional<bool> Element::flag(const char* name) const {
    const auto value = text(name);
    if (!value) return std::nullopt;
    const std::string word = normal_value(*value);
    if (word == "1" || word == "true") return true;
    if (word == "0" || word == "false") return false;
    fail(fmt::format("{} is {}", quote(name), quote(*value)), "write true or false");
}

std::optional<double> Element::number(const char* name) const {
    const auto written = text(name);
    if (!written) return std::nullopt;
    if (const auto value = coordinate_in(*written)) return value;
    fail(fmt::format("{} is {}", quote(name), quote(*written)),
         fmt::format("write a number from -{0} to {0}", limits::coordinate));
}

std::optional<std::int64_t> Element::integer(const char* name, std::int64_t min, std::int64_t max) const {
    const auto written = text(name);
    if (!written) return std::nullopt;
    const auto value = parse_number(*written);
    if (!value || *value != std::floor(*value) || *value < static_cast<double>(min) ||
        *value > static_cast<double>(max)) {
        fail(fmt::format("{} is {}", quote(name), quote(*written)),
             fmt::format("write a whole number from {} to {}", min, max));
    }
    return static_cast<std::int64_t>(*value);
}

int Element::required(const char* name, int min, int max) const {
    const auto value = integer(name, min, max);
    if (!value) fail(quote(name) + " is missing", save_again);
    return static_cast<int>(*value);
}

std::string_view Element::content() const {
    return pugi::xml_node(node_).child_value();
}

std::optional<Element> Element::child(const char* name) const {
    if (json_) {
        auto value = json_->find(name);
        return value ? std::optional(Element(std::move(*value))) : std::nullopt;
    }
    const pugi::xml_node node = pugi::xml_node(node_).child(name);
    return node ? std::optional(Element(xml_, node.internal_object())) : std::nullopt;
}

std::vector<Element> Element::children(const char* xml_name, const char* json_key) const {
    std::vector<Element> found;
    if (json_) {
        const auto list = json_->find(json_key);
        if (!list) return found;
        // Before Tiled 1.2, some lists were objects with the ids as keys.
        for (Json& item : list->is(Json::Kind::object) ? list->members() : list->items()) {
            found.emplace_back(std::move(item));
        }
    }
    for (const pugi::xml_node node : pugi::xml_node(node_).children()) {
        if (node.type() == pugi::node_element && (!xml_name || std::string_view(node.name()) == xml_name)) {
            found.push_back(Element(xml_, node.internal_object()));
        }
    }
    return found;
}

bool Element::has(const char* name) const {
    const auto found = child(name);
    return found && !(found->json_ && found->json_->is(Json::Kind::boolean) && !found->json_->boolean());
}

std::vector<Vec> Element::points(const char* shape) const {
    std::vector<Vec> points;
    if (json_) {
        for (const Element& point : children(nullptr, shape)) {
            points.push_back({point.number("x").value_or(0), point.number("y").value_or(0)});
        }
        return points;
    }
    const Element list = child(shape).value_or(*this);
    const std::string written = list.text("points").value_or("");
    for (const std::string_view pair : split(written, " \t\n")) {
        if (pair.empty()) continue;
        const auto parts = split(pair, ",");
        const auto x = coordinate_in(parts.front());
        const auto y = coordinate_in(parts.back());
        if (parts.size() != 2 || !x || !y) list.fail(quote(pair) + " is not a point", "write it as X,Y");
        points.push_back({*x, *y});
    }
    return points;
}

}  // namespace walkbake::tiled
