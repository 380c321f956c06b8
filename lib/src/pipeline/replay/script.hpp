#pragma once

#include <walkbake/io/json_reader.hpp>
#include <walkbake/replay/trace.hpp>

#include <map>

namespace walkbake {

/// Reads actors' scripts.
class ScriptReader {
public:
    /// For a trace of one level, where every name is looked up at once.
    explicit ScriptReader(const Level& level) : level_(&level) {}
    /// For one of a world, where that is left to `Step::place`.
    explicit ScriptReader(const World& world) : world_(&world) {}

    /// `actor` has the options of the actor whose script it is.
    [[nodiscard]] std::vector<Step> read(const Json& json, const ActorDefaults& actor);
    /// `[x,y]` or a name, in the one level.
    [[nodiscard]] Point read_point(const Json& json);

private:
    void read_action(Step& step, std::string_view action, const Json& json, const ActorDefaults& actor);
    [[nodiscard]] Point locate(Step& step, const Json& json);
    [[nodiscard]] step::Goto read_goto(Step& step, const Json& json, bool smooth);
    [[nodiscard]] step::Expect read_expect(Step& step, const Json& json);
    [[nodiscard]] step::Paint read_paint(Step& step, const Json& json, std::string_view action);

    const Level* level_ = nullptr;
    const World* world_ = nullptr;
    std::map<std::string, Point> points_;
};

/// `[x,y]` or a name, to be looked up later.
[[nodiscard]] Mention mention_of_point(const Json& json);

/// Throws unless the level has a gate with that name.
void require_gate(const Level& level, const std::string& name, const Place& place);

}  // namespace walkbake
