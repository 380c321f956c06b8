#include <walkbake/io/parallel.hpp>
#include <walkbake/world/parallel_sessions.hpp>

#include <algorithm>
#include <atomic>

namespace walkbake {

ParallelSessions::ParallelSessions(Session& session, std::size_t count) : session_(session) {
    for (std::size_t i = 0; i < count && count > 1; ++i)
        forks_.push_back(session.fork(std::max(1, static_cast<int>(session.threads() / count))));
}

void ParallelSessions::for_each(const std::function<void(std::size_t)>& job) {
    if (forks_.empty()) return job(0);
    std::atomic<int> finished = 0;
    parallel_for(forks_.size(), session_.threads(), [&](std::size_t i, int) {
        job(i);
        session_.progress("maps", ++finished / static_cast<double>(forks_.size()));
    });
    for (Session& fork : forks_)
        for (std::string& line : fork.take_messages())
            if (said_.insert(line).second) session_.say(std::move(line));
}

}  // namespace walkbake
