#pragma once

#include <walkbake/world/world.hpp>

namespace walkbake::report {

/// The OLD of a diff. It cannot be mended any more, so its bad input is at most a warning.
class EarlierRevision {
public:
    /// `later` is what the argument `later_path` means. Throws if `path` is a slip, or is not of that kind.
    EarlierRevision(Session& session, std::string path, const std::string& later_path,
                    std::span<const WorldSource> later, LoadOptions options);

    /// Its world or its lone maps. Empty if it has none that can be listed.
    [[nodiscard]] const std::vector<WorldSource>& sources() const { return sources_; }
    /// Whether both revisions are one lone map, whatever that is called.
    [[nodiscard]] bool is_one_map() const { return is_one_map_; }

    /// What `later` was, read through `quiet`, or null if nothing. Marks the maps of `later` that it cannot
    /// read as ones that may be left out. Thread-safe.
    [[nodiscard]] std::unique_ptr<World> load(Session& quiet, Session& session, WorldSource& later) const;

private:
    [[nodiscard]] std::unique_ptr<World> with_world_file_of(Session& quiet, const WorldSource& later) const;

    std::string path_;
    LoadOptions options_;
    std::vector<WorldSource> sources_;
    std::optional<Error> error_;  ///< Why there are no sources.
    bool is_one_map_ = false;
};

}  // namespace walkbake::report
