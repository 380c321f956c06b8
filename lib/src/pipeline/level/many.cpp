#include <walkbake/io/parallel.hpp>
#include <walkbake/level/many.hpp>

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

void for_each_level(Session& session, std::span<const MapSource> sources, const LoadOptions& options,
                    const std::function<void(std::size_t, Level&)>& job) {
    for_each_map(session, sources.size(), [&](std::size_t i, Session& own) {
        Level level(own, sources[i], options);
        job(i, level);
    });
    finish_import(session, sources);
}

}  // namespace walkbake
