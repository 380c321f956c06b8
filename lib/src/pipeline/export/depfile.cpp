#include <walkbake/export/depfile.hpp>
#include <walkbake/io/error.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

namespace walkbake {
namespace {

enum class Role { target, input, empty_rule };

/// Whether `name` may fit `pattern` as Make reads it, with one character for each `[...]`.
bool may_fit_brackets(std::string_view pattern, std::string_view name) {
    for (; !pattern.empty() && !name.empty(); name.remove_prefix(1)) {
        const std::size_t close = pattern[0] == '[' ? pattern.find(']', 2) : pattern.npos;
        if (close == pattern.npos) {
            if (pattern[0] != name[0]) return false;
            pattern.remove_prefix(1);
            continue;
        }
        const std::string_view set = pattern.substr(1, close - 1);
        const bool is_plain_list = set.find_first_of("-!^") == set.npos;
        if (is_plain_list && set.find(name[0]) == set.npos) return false;
        pattern.remove_prefix(close + 1);
    }
    return pattern.empty() && name.empty();
}

/// Make takes `walls[1].png` for a pattern, and for itself only while nothing like `walls1.png` is there.
bool would_mislead_make(const std::string& file) {
    if (file.find('[') == std::string::npos) return false;
    auto [folder, patterns] = platform::parts_of(file);
    for (const std::string& pattern : patterns) {
        if (pattern.find('[') != std::string::npos) {
            for (const platform::FolderEntry& entry : platform::entries_of(folder))
                if (entry.name != pattern && may_fit_brackets(pattern, entry.name)) return true;
        }
        folder = platform::joined(folder, pattern);
    }
    return false;
}

std::string escaped(const std::string& file, Role role) {
    // Make and Ninja both read forward slashes, and a drive's colon as it is.
    const std::string root = platform::parts_of(file).root;
    const std::string path = platform::joined("", file).substr(root.size());
    if (path.find_first_of("\n\r") != std::string::npos || path.ends_with('\\')) {
        throw Error({}, "a depfile cannot hold the file name " + quote(path), "rename the file");
    }
    std::string specials = role == Role::empty_rule ? " \t#:%" : " \t#:";
    // Ninja does not know this escape, and rebuilds every time. So it is written only where it is needed.
    if (role != Role::target && would_mislead_make(file)) specials += "[]";
    std::string text = root;
    std::size_t backslashes = 0;
    for (const char c : path) {
        if (specials.find(c) != std::string::npos) {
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
