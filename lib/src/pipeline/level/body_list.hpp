#pragma once

#include "lazy.hpp"

#include <walkbake/level/level.hpp>

#include <deque>
#include <map>

namespace walkbake {

/// A body, and what has been baked for it.
struct BodyEntry : NamedBody {
    explicit BodyEntry(NamedBody named) : NamedBody(std::move(named)) {}

    mutable Lazy<FreeSpace> space;
    mutable Lazy<Grid> grid;
};

/// The bodies that a level knows by name, and those that flags, rules and traces spell out. Thread-safe.
class BodyList {
public:
    /// `baked` are those of a `.wbk`. `tolerance` overrides that of every sprite.
    BodyList(Session& session, const std::vector<BodySpec>& specs, const std::vector<NamedBody>& baked,
             std::optional<int> tolerance);

    /// See `Level::bodies`. Each of `flags` is a name, a shape, a sprite or `name=shape`.
    [[nodiscard]] const std::vector<const NamedBody*>& chosen(const std::vector<std::string>& flags);
    /// See `Level::body`.
    [[nodiscard]] const BodyEntry& find(const std::string& text, const Place& place);

private:
    const BodyEntry& add(const BodySpec& spec);
    const BodyEntry& choose(const std::string& flag);

    Session& session_;
    std::optional<int> tolerance_;
    std::vector<std::string> names_;  ///< In the order written.
    std::map<std::string, BodySpec> specs_;

    std::recursive_mutex guard_;
    std::deque<BodyEntry> entries_;
    std::map<std::string, const BodyEntry*> loaded_;  ///< By name, shape or sprite's path.
    Lazy<std::vector<const NamedBody*>> chosen_;
};

}  // namespace walkbake
