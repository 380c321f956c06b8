#pragma once

#include <walkbake/replay/record.hpp>
#include <walkbake/scene/scene.hpp>

namespace walkbake {

/// An entry of a level's or a world's `traces`.
class ListedTrace {
public:
    /// `home` is the map that lists it, if one does.
    ListedTrace(const World& world, const TraceSpec& spec, std::optional<std::size_t> home);

    [[nodiscard]] const Trace& trace() const { return trace_; }
    /// Whether any map could make it fail, once it has started.
    [[nodiscard]] bool expects_something() const;
    /// With its positions. Where it leaves its record is one more failure.
    [[nodiscard]] Replay play(std::size_t keep_events, std::size_t keep_changes = 0) const;

private:
    const World& world_;
    std::optional<Record> record_;
    Trace trace_;
};

}  // namespace walkbake
