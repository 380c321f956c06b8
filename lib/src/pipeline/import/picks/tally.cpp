#include "tally.hpp"

#include <fmt/format.h>

#include <utility>

namespace walkbake {

std::string MatchTally::key_of(const Place& place) {
    return fmt::format("{}:{:010}:{:010}", place.file, place.line, place.column);
}

void MatchTally::hit(const std::string& key) {
    const std::lock_guard lock(guard_);
    entries_[key].is_hit = true;
}

void MatchTally::miss(const std::string& key, const std::string& map, const std::function<Miss()>& explain) {
    std::unique_lock lock(guard_);
    Entry& entry = entries_[key];
    if (entry.is_hit) return;
    lock.unlock();
    Miss miss = explain();
    lock.lock();
    // A remedy that ends in a question names the likely misspelling.
    const auto rank = [](const Miss& one, const std::string& name) {
        return std::pair(!one.error.remedy().ends_with('?'), name);
    };
    if (entry.miss && rank(*entry.miss, entry.map) <= rank(miss, map)) return;
    entry.map = map;
    entry.miss = std::move(miss);
}

bool MatchTally::is_first_with(const std::string& key) {
    const std::lock_guard lock(guard_);
    return !std::exchange(entries_[key].is_claimed, true);
}

std::vector<Error> MatchTally::report(Session& session) {
    const std::lock_guard lock(guard_);
    std::vector<Miss> misses;
    for (const auto& [key, entry] : std::exchange(entries_, {})) {
        if (entry.is_hit || !entry.miss) continue;
        if (entry.miss->weight == Miss::Weight::error) throw Error(entry.miss->error);
        misses.push_back(*entry.miss);
    }
    std::vector<Error> doubts;
    for (const Miss& miss : misses) {
        warn_of(session, miss.error);
        if (miss.weight == Miss::Weight::doubt) doubts.push_back(miss.error);
    }
    return doubts;
}

void warn_of(Session& session, const Error& error) {
    session.warn(error.place(), error.problem() + (error.remedy().empty() ? "" : "; ") + error.remedy());
}

}  // namespace walkbake
