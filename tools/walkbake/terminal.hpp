#pragma once

#include <walkbake/report/findings.hpp>

/// Words on standard error, in colour where that is a terminal and `NO_COLOR` is not set. Every control
/// character in them but the line feed becomes a space.
namespace walkbake::cli {

enum class Ink { plain, bold, red, yellow, cyan, green };

/// Whether standard output or standard error is a terminal.
[[nodiscard]] bool has_audience();

void print_line(std::string_view text, Ink ink = Ink::plain);
void print_line(const ReportLine& line);

/// One of a session's messages, taken apart again.
[[nodiscard]] ReportLine line_of_message(const std::string& message);

}  // namespace walkbake::cli
