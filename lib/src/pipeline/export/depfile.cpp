#include <walkbake/export/depfile.hpp>
#include <walkbake/io/error.hpp>
#include <walkbake/io/strings.hpp>

namespace walkbake {
namespace {

enum class Role { target, input, empty_rule };

std::string escaped(const std::string& path, Role role) {
    if (path.find_first_of("\n\r") != std::string::npos || path.ends_with('\\')) {
        throw Error({}, "a depfile cannot hold the file name " + quote(path), "rename the file");
    }
    const std::string_view specials = role == Role::empty_rule ? " \t#:%" : " \t#:";
    std::string text;
    std::size_t backslashes = 0;
    for (const char c : path) {
        if (specials.find(c) != std::string_view::npos) {
            // Backslashes are literal, except in a run that leads up to an escape.
            text.append(backslashes + 1, '\\');
        } else if (c == '$') {
            text += '$';
        }
        // Make has no escape for these, and would silently miss a change. It matches the wildcard instead,
        // and Ninja, finding no such file, always rebuilds.
        text += role != Role::target && (c == '=' || c == ';' || c == '|') ? '?' : c;
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return text;
}

}  // namespace

void write_depfile(Output& out, std::span<const std::string> targets, std::span<const std::string> inputs) {
    if (targets.empty()) {
        throw Error({"--depfile"}, "this run writes no file that could depend on its inputs",
                    "add -o FILE or --report FILE");
    }
    for (const std::string& target : targets)
        out.write((&target == targets.data() ? "" : " ") + escaped(target, Role::target));
    out.write(":");
    for (const std::string& input : inputs)
        out.write(" \\\n  " + escaped(input, Role::input));
    out.write("\n");
    for (const std::string& input : inputs)
        out.write("\n" + escaped(input, Role::empty_rule) + ":\n");
}

}  // namespace walkbake
