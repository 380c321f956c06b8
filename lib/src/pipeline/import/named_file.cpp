#include <walkbake/import/named_file.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace walkbake {
namespace {

/// Links that lead back to their own folder could otherwise multiply the paths without end.
constexpr std::size_t max_spellings = 64;
constexpr std::size_t max_tail_parts = 32;

void add_spellings(FolderNames& folders, const std::string& folder, const std::string& name,
                   std::vector<std::string>& found) {
    const auto& names = folders.get(folder, [&] {
        std::multimap<std::string, std::string> listed;
        for (const platform::FolderEntry& entry : platform::entries_of(folder))
            listed.emplace(lower(entry.name), entry.name);
        return listed;
    });
    for (auto [entry, end] = names.equal_range(lower(name)); entry != end && found.size() < max_spellings;
         ++entry)
        found.push_back(platform::joined(folder, entry->second));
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

std::vector<std::string> spellings_of(FolderNames& folders, const std::string& path) {
    const platform::PathParts parts = platform::parts_of(path);
    std::vector<std::string> reached{parts.root};
    for (const std::string& part : parts.names) {
        std::vector<std::string> further;
        for (const std::string& folder : reached) {
            const std::size_t before = further.size();
            add_spellings(folders, folder, part, further);
            // That finds neither `..` nor anything in a folder that may not be listed.
            const std::string as_written = platform::joined(folder, part);
            if (further.size() == before && platform::path_exists(as_written)) further.push_back(as_written);
        }
        reached = std::move(further);
    }
    std::sort(reached.begin(), reached.end());
    return reached;
}

}  // namespace

std::vector<std::string> files_in_any_case(const std::string& path) {
    FolderNames folders;
    return spellings_of(folders, path);
}

std::string find_named_file(Session& session, std::string_view reference, const Place& named_at,
                            const std::string& map, FolderNames* folders) {
    std::string path = path_beside(named_at.file, reference);
    if (platform::path_exists(path)) return path;

    FolderNames own_folders;
    std::map<std::string, std::string> by_identity;
    const auto consider = [&](const std::string& guess) {
        for (const std::string& file : spellings_of(folders ? *folders : own_folders, guess))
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
    // Like the candidates, `path` counts from the working folder, which `reference` does not.
    if (candidates.size() > 1) {
        throw Error(named_at,
                    fmt::format("there is no {}, and it could mean {}", quote(path), quote_all(candidates)),
                    "correct the path to the one that is meant");
    }
    session.warn(named_at,
                 fmt::format("there is no {}, so {} is taken; correct the path, or the game may not find it",
                             quote(path), quote(candidates.front())));
    return candidates.front();
}

}  // namespace walkbake
