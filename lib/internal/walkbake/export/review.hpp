#pragma once

#include <walkbake/export/export.hpp>

namespace walkbake {

/// For before the work of a bake. Throws unless the extension of each of `patterns` names a format, and warns
/// of each option that none of those formats takes.
void review_export(Session& session, std::span<const std::string> patterns, const ExportOptions& options);

}  // namespace walkbake
