#pragma once

#include "harness/harness.hpp"

namespace walkbake::bench {

/// Keeps the findings, which the program tells on standard error, out of the table.
Usage run_quietly(std::vector<std::string> arguments, const std::string& output = "/dev/null");
/// The quickest of several such runs, which must exit with `verdict`.
Usage least_usage(const std::vector<std::string>& arguments, int verdict,
                  const std::string& output = "/dev/null");

void measure_failing_checks();
void measure_godot();
void measure_plays();
void measure_stories();
void measure_worlds();

}  // namespace walkbake::bench
