#include <walkbake/io/parallel.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/world/many.hpp>
#include <walkbake/world/world.hpp>

#include <atomic>
#include <set>

namespace walkbake {

void for_each_map(Session& session, std::size_t count,
                  const std::function<void(std::size_t, Session&)>& job) {
    if (count == 1) return job(0, session);
    std::vector<Session> forks;
    for (std::size_t i = 0; i < count; ++i)
        forks.push_back(session.fork(static_cast<int>(session.threads() / count)));
    std::atomic<int> finished = 0;
    parallel_for(count, session.threads(), [&](std::size_t i, int) {
        job(i, forks[i]);
        session.progress("maps", ++finished / static_cast<double>(count));
    });
    std::set<std::string> said;  // The levels of one project tend to give the same notes.
    for (Session& fork : forks)
        for (std::string& line : fork.take_messages())
            if (said.insert(line).second) session.say(std::move(line));
}

MapSet::MapSet(Session& session, std::span<const std::string> arguments, const LoadOptions& options)
    : session_(session), options_(options), world_(find_world(session, arguments, options.import)) {
    if (!world_) sources_ = list_maps(session, arguments, options.import);
}

void MapSet::for_each_level(const std::function<void(std::size_t, const Level&)>& job) const {
    if (world_) {
        const World world(session_, *world_, options_);
        world.require_whole();
        for (const WorldLink& link : world.links())
            if (link.fault != LinkFault::none)
                session_.warn(link.place, "a link leads to " + quote(link.to) + ", but " + link.problem);
        world.for_each_map([&](std::size_t i) { job(i, world.load(i, options_.import.with_art)); });
        return;
    }
    for_each_map(session_, sources_.size(), [&](std::size_t i, Session& session) {
        Level level(session, sources_[i], options_);
        resolve_links(level);
        job(i, level);
    });
    finish_import(session_, sources_);
}

}  // namespace walkbake
