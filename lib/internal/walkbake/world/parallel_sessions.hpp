#pragma once

#include <walkbake/io/session.hpp>

#include <set>

namespace walkbake {

/// A fork of a session for each of many maps, so that their messages come out in order, and each once.
class ParallelSessions {
public:
    /// `session` must outlive this. A single map uses it as it is.
    ParallelSessions(Session& session, std::size_t count);

    [[nodiscard]] Session& operator[](std::size_t index) { return forks_.empty() ? session_ : forks_[index]; }
    /// Calls `job` for each index in parallel, and then passes on what the forks were told.
    void for_each(const std::function<void(std::size_t)>& job);

private:
    Session& session_;
    std::vector<Session> forks_;
    std::set<std::string> said_;  ///< Maps of one project give the same notes, and so does one read again.
};

}  // namespace walkbake
