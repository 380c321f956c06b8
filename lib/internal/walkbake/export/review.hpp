#pragma once

#include <walkbake/export/export.hpp>

namespace walkbake {

/// For before the work of a bake. Throws unless the extension of each of `patterns` names a format, and one
/// of those formats takes each option.
void review_export(std::span<const std::string> patterns, const ExportOptions& options);

}  // namespace walkbake
