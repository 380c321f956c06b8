#pragma once

#include <walkbake/io/parallel.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/scene/scene.hpp>

#include <deque>
#include <map>

namespace walkbake {

/// The bodies that a level knows by name, and those that flags, rules and traces spell out. Thread-safe.
class BodyList {
public:
    /// `baked` are those of a `.wbk`. `flags` override the tolerance and background of every sprite.
    BodyList(Session& session, std::span<const BodySpec> specs, std::span<const NamedBody> baked,
             const SolidChoice& flags);

    /// See `Level::bodies`. Each of `flags` is a name, a shape, a sprite or `name=shape`.
    [[nodiscard]] const std::vector<const NamedBody*>& chosen(const std::vector<std::string>& flags);
    /// See `Level::body`.
    [[nodiscard]] const NamedBody& find(const std::string& text, const Place& place);

private:
    const NamedBody& add(const BodySpec& spec);
    const NamedBody& choose(const std::string& flag);

    Session& session_;
    SolidChoice flags_;
    std::vector<std::string> names_;  ///< In the order written.
    std::map<std::string, BodySpec> specs_;

    std::recursive_mutex guard_;
    std::deque<NamedBody> entries_;
    std::map<std::string, const NamedBody*> loaded_;  ///< By name, shape or sprite's path.
    Once<std::vector<const NamedBody*>, std::mutex> chosen_;
};

}  // namespace walkbake
