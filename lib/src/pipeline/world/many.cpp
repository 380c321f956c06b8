#include <walkbake/io/strings.hpp>
#include <walkbake/world/many.hpp>
#include <walkbake/world/world.hpp>

namespace walkbake {

void for_each_map(Session& session, std::size_t count,
                  const std::function<void(std::size_t, Session&)>& job) {
    ParallelSessions sessions(session, count);
    sessions.for_each([&](std::size_t i) { job(i, sessions[i]); });
}

MapSet::MapSet(Session& session, std::span<const std::string> arguments, const LoadOptions& options)
    : session_(session), options_(options), worlds_(list_worlds(session, arguments, options.import)) {
    for (const WorldSource& world : worlds_)
        sources_.insert(sources_.end(), world.maps.begin(), world.maps.end());
}

void MapSet::for_each_level(const std::function<void(std::size_t, const Level&)>& job) const {
    for_each_map(session_, worlds_.size(), [&](std::size_t i, Session& session) {
        const World world(session, worlds_[i], options_);
        world.require_whole();
        for (const WorldLink& link : world.links())
            if (link.fault != LinkFault::none && !world.source().is_lone)
                session.warn(link.place, "a link leads to " + quote(link.to) + ", but " + link.problem);
        world.for_each_map([&](std::size_t map) {
            job(i + map, *(options_.import.with_art ? world.level_with_art(map) : world.level(map)));
        });
    });
    if (worlds_.front().is_lone) finish_import(session_, sources_);
}

}  // namespace walkbake
