#include <walkbake/import/named_file.hpp>
#include <walkbake/import/pattern.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

namespace walkbake {
namespace {

/// Links that lead back to their own folder could otherwise multiply the paths without end.
constexpr std::size_t max_spellings = 64;
constexpr std::size_t max_tail_parts = 32;

bool path_exists(const std::filesystem::path& path) {
    std::error_code unreadable;
    return std::filesystem::exists(path, unreadable);
}

void add_spellings(const std::filesystem::path& folder, const std::filesystem::path& name,
                   std::vector<std::filesystem::path>& found) {
    std::error_code unreadable;
    std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, unreadable);
    for (; !unreadable && entry != std::filesystem::directory_iterator(); entry.increment(unreadable)) {
        const std::filesystem::path own = entry->path().filename();
        if (found.size() < max_spellings && equal_ignoring_case(own.string(), name.string()))
            found.push_back(folder / own);
    }
}

/// `c`, `b/c` and `a/b/c` for `../a/b/c`.
std::vector<std::string> tails_of(std::string_view reference) {
    std::vector<std::string> tails;
    const std::vector<std::string_view> parts = split(reference, "/\\");
    for (auto part = parts.rbegin(); part != parts.rend() && tails.size() < max_tail_parts; ++part) {
        if (*part == "..") break;
        if (part->empty() || *part == ".") continue;
        tails.push_back(std::string(*part) + (tails.empty() ? "" : "/" + tails.back()));
    }
    return tails;
}

}  // namespace

std::vector<std::string> files_in_any_case(const std::string& path) {
    const std::filesystem::path whole(path);
    std::vector<std::filesystem::path> reached{whole.root_path()};
    for (const std::filesystem::path& part : whole.relative_path()) {
        std::vector<std::filesystem::path> further;
        for (const std::filesystem::path& folder : reached) {
            const std::size_t before = further.size();
            add_spellings(folder, part, further);
            // That finds neither `..` nor anything in a folder that may not be listed.
            if (further.size() == before && path_exists(folder / part)) further.push_back(folder / part);
        }
        reached = std::move(further);
    }
    std::vector<std::string> files;
    for (const std::filesystem::path& file : reached)
        files.push_back(file.generic_string());
    std::sort(files.begin(), files.end());
    return files;
}

std::string find_named_file(Session& session, std::string_view reference, const Place& named_at,
                            const std::string& map) {
    std::string path = path_beside(named_at.file, reference);
    if (path_exists(path)) return path;

    std::map<std::string, std::string> by_identity;
    const auto consider = [&](const std::string& guess) {
        for (const std::string& file : files_in_any_case(guess))
            by_identity.emplace(canonical_path(file), file);
    };
    consider(path);
    for (const std::string& tail : tails_of(reference)) {
        consider(path_beside(named_at.file, tail));
        if (!map.empty()) consider(path_beside(map, tail));
    }
    by_identity.erase(canonical_path(named_at.file));

    std::vector<std::string> candidates;
    for (const auto& [identity, file] : by_identity)
        candidates.push_back(file);
    if (candidates.empty()) return path;
    if (candidates.size() > 1) {
        throw Error(
            named_at,
            fmt::format("there is no {}, and it could mean {}", quote(reference), quote_all(candidates)),
            "correct the path to the one that is meant");
    }
    session.warn(named_at,
                 fmt::format("there is no {}, so {} is taken; correct the path, or the game may not find it",
                             quote(reference), quote(candidates.front())));
    return candidates.front();
}

}  // namespace walkbake
