#pragma once

#include <string>

/// What the rest of this module tells a `Watch`. Without one these do nothing.
namespace walkbake::platform {

/// What was asked of a path.
enum class Look { content, kind, names };

/// Before the look is taken.
void note_look(Look look, const std::string& path);
/// This process replaces or removes the file.
void note_own_change(const std::string& path);

}  // namespace walkbake::platform
