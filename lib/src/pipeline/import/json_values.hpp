#pragma once

#include <walkbake/core/limits.hpp>
#include <walkbake/import/piece.hpp>

/// In each of these, a key that is absent or null gives nothing, or `fallback`.
namespace walkbake {

[[nodiscard]] inline std::vector<Json> items_of(const Json& owner, std::string_view key) {
    const auto list = owner.find(key);
    return list ? list->items() : std::vector<Json>();
}

[[nodiscard]] inline std::string text_of(const Json& owner, std::string_view key) {
    const auto value = owner.find(key);
    return value ? scalar_text(*value) : "";
}

/// Within `limits::coordinate`.
[[nodiscard]] inline double number_of(const Json& owner, std::string_view key, double fallback) {
    const auto value = owner.find(key);
    return value ? value->number(-limits::coordinate, limits::coordinate) : fallback;
}

/// Likewise.
[[nodiscard]] inline int integer_of(const Json& owner, std::string_view key, int fallback) {
    const auto value = owner.find(key);
    return value ? value->integer(-limits::coordinate, limits::coordinate) : fallback;
}

}  // namespace walkbake
