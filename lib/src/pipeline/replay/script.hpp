#pragma once

#include <walkbake/io/json_reader.hpp>
#include <walkbake/replay/trace.hpp>

#include <map>

namespace walkbake {

/// Reads actors' scripts.
class ScriptReader {
public:
    explicit ScriptReader(const World& world) : world_(world) {}

    /// `actor` has the options of the actor whose script it is, and `level` is the one that it starts in.
    [[nodiscard]] std::vector<Step> read(const Json& json, const ActorDefaults& actor, const Level& level);
    [[nodiscard]] TracePoint read_point(const Json& json);
    [[nodiscard]] std::shared_ptr<const Mention> read_name(const Json& json);

private:
    void read_action(Step& step, std::string_view action, const Json& json, const ActorDefaults& actor);
    [[nodiscard]] step::Goto read_goto(const Json& json, bool smooth);
    [[nodiscard]] step::Expect read_expect(const Json& json);
    [[nodiscard]] step::Paint read_paint(const Json& json, std::string_view action, const Level& level);

    const World& world_;
    std::map<std::string, std::shared_ptr<const Mention>> names_;
};

/// The map and the pixel that `point` means, with `home` as the map at hand. A bare pixel may lie outside.
[[nodiscard]] std::pair<std::size_t, Point> look_up(const World& world, const TracePoint& point,
                                                    std::size_t home);

}  // namespace walkbake
