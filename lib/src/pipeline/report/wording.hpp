#pragma once

#include <walkbake/io/strings.hpp>
#include <walkbake/report/findings.hpp>

/// What the formats of a report say alike.
namespace walkbake::report {

/// `path` as a relative URI reference.
[[nodiscard]] std::string uri_of(std::string_view path);
/// The map's file, and its name where the file does not give that away.
[[nodiscard]] std::string title_of(const CheckResult& map);
/// The finding's message, after the name of its map or level where its place does not give that away.
[[nodiscard]] std::string message_of(const CheckResult& map, const Finding& finding);
/// An error's problem and remedy.
[[nodiscard]] std::string message_of(const Error& error);
/// The same after its place, on one line.
[[nodiscard]] std::string text_of(const CheckResult& map, const Error& error);
/// The error's place; in the map's file if it has none.
[[nodiscard]] Place place_of(const CheckResult& map, const Error& error);
/// The field `bad_input` of a JSON report.
void write_bad_input(JsonWriter& json, const CheckReport& report);

}  // namespace walkbake::report
