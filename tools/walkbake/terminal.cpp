#include "terminal.hpp"

#include <walkbake/io/streams.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/process.hpp>

#include <fmt/format.h>

#include <array>
#include <cstdlib>

namespace walkbake::cli {
namespace {

std::string_view variable(const char* name) {
    const char* const value = std::getenv(name);
    return value == nullptr ? "" : value;
}

std::string inked(std::string_view text, Ink ink) {
    static const bool has_colour = platform::is_terminal(platform::standard_error) &&
                                   variable("NO_COLOR").empty() && variable("TERM") != "dumb";
    constexpr std::array codes{"0", "1", "1;31", "1;33", "1;36", "1;32"};  // As in `Ink`.
    std::string safe = without_controls(text, "\n");
    if (!has_colour || ink == Ink::plain || safe.empty()) return safe;
    return fmt::format("\x1B[{}m{}\x1B[0m", codes[static_cast<std::size_t>(ink)], safe);
}

}  // namespace

bool has_audience() {
    return platform::is_terminal(platform::standard_output) ||
           platform::is_terminal(platform::standard_error);
}

void print_line(std::string_view text, Ink ink) {
    write_standard_error(inked(text, ink) + "\n");
}

void print_line(const ReportLine& line) {
    const Ink ink = line.kind == ReportLine::Kind::note      ? Ink::cyan
                    : line.kind == ReportLine::Kind::warning ? Ink::yellow
                                                             : Ink::red;
    write_standard_error(inked(line.prefix, Ink::bold) + inked(label_of(line.kind), ink) +
                         inked(line.text, Ink::plain) + "\n");
}

ReportLine line_of_message(const std::string& message) {
    ReportLine line{ReportLine::Kind::remark, "", message};
    std::size_t first = message.npos;
    for (const ReportLine::Kind kind : {ReportLine::Kind::warning, ReportLine::Kind::note}) {
        const std::string label(label_of(kind));
        const std::size_t at = (": " + message).find(": " + label);
        if (at >= first) continue;
        first = at;
        line = {kind, message.substr(0, at), message.substr(at + label.size())};
    }
    return line;
}

}  // namespace walkbake::cli
