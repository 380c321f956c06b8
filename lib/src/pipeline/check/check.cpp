// Runs the rules of a world, so that bad input in one does not stop the others.
#include "merge.hpp"
#include "proof.hpp"
#include "rule.hpp"

#include <walkbake/check/check.hpp>
#include <walkbake/io/strings.hpp>

#include <algorithm>
#include <set>

namespace walkbake {
namespace check {
namespace {

constexpr int default_limit = 10;

template <class T>
void add_once(std::vector<T>& list, const T& item) {
    if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(item);
}

void add_error(CheckResult& result, const Error& error) {
    const auto is_same = [&](const Error& other) { return std::string_view(other.what()) == error.what(); };
    if (std::none_of(result.errors.begin(), result.errors.end(), is_same)) result.errors.push_back(error);
}

template <class Action>
void guarded(CheckResult& result, Action action) {
    try {
        action();
    } catch (const Error& error) {
        add_error(result, error);
    }
}

void override_settings(Rule& settings, const Rule& entry) {
    const auto take = [](auto& target, const auto& value) {
        if (value) target = value;
    };
    // To name a warning that is off by default is to ask for it.
    settings.severity = entry.severity.value_or(std::max(*settings.severity, Severity::warning));
    take(settings.margin, entry.margin);
    take(settings.within, entry.within);
    take(settings.min_area, entry.min_area);
    take(settings.max_area, entry.max_area);
    take(settings.limit, entry.limit);
    settings.except.insert(settings.except.end(), entry.except.begin(), entry.except.end());
}

class Runner {
public:
    Runner(Checker& checker, const CheckOptions& options)
        : world_(checker.world()), options_(options), checker_(checker) {
        for (const WorldMap& map : world_.maps()) {
            CheckResult& result = check_.maps.emplace_back(CheckResult{map.name, map.file});
            result.image = map.image;
            result.errors = map.doubts;
            if (map.is_left_out) {
                result.left_out_for = map.error;
            } else if (map.error) {
                result.errors.push_back(*map.error);
            }
        }
        whole_ = {world_.source().name, world_.source().file, {}, {}, world_.errors()};
        whole_.is_world_file = true;
        whole_.errors.insert(whole_.errors.end(), world_.doubts().begin(), world_.doubts().end());
    }

    WorldCheck run() {
        for (const Entry& entry : checker_.entries())
            guarded(entry.home ? check_.maps[*entry.home] : whole_, [&] { run_stated(entry); });
        guarded(whole_, [this] { run_on_game(); });
        run_on_maps();
        for (const RuleKind* kind : rule_kinds())
            if (const auto* on_habits = std::get_if<OnHabits>(&kind->runs);
                on_habits && on_habits->applies(world_))
                guarded(whole_, [&] { run_on_habits(*kind, *on_habits); });
        guarded(whole_, [this] { prepare_for_viewer(); });
        const auto is_read = [](const CheckResult& result) { return result.errors.empty(); };
        if (!options_.is_diff && is_read(whole_) &&
            std::all_of(check_.maps.begin(), check_.maps.end(), is_read))
            check_.proof = prove(checker_, check_, flaws_);
        for (Flaw& flaw : flaws_)
            finish(flaw);
        merge_into(std::move(flaws_), options_, limits_, check_.maps);
        drop_echoes();
        file_errors_of_whole();
        return std::move(check_);
    }

private:
    /// An entry that only gives settings, and the bodies that it is for. None means all.
    struct Setting {
        const Entry* entry;
        std::vector<const NamedBody*> bodies;
    };

    /// Whatever looks into a map with bad input meets the same error again, which is that map's alone.
    void drop_echoes() {
        std::set<std::string> told;
        for (const WorldMap& map : world_.maps())
            if (map.error) told.insert(map.error->what());
        const auto drop_from = [&](CheckResult& result) {
            std::erase_if(result.errors, [&](const Error& error) { return told.contains(error.what()); });
        };
        for (std::size_t map = 0; map < check_.maps.size(); ++map)
            if (!world_.map(map).error) drop_from(check_.maps[map]);
        for (const CheckResult& map : check_.maps)
            for (const Error& error : map.errors)
                told.insert(error.what());
        drop_from(whole_);
    }

    void file_errors_of_whole() {
        // A lone map's file is the world's too.
        if (whole_.file == check_.maps.front().file) {
            for (const Error& error : whole_.errors)
                add_error(check_.maps.front(), error);
        } else if (!whole_.errors.empty()) {
            check_.maps.push_back(whole_);
        }
    }

    /// Labels what a rule returned. A finding that names its own rule or severity keeps that.
    static void label(Flaw& flaw, const Rule& rule) {
        if (flaw.finding.rule.empty()) flaw.finding.rule = rule.name.text;
        flaw.finding.severity = std::min(flaw.finding.severity, rule.severity.value_or(Severity::error));
    }

    static void take(Flaws& into, Flaws flaws, const Rule& rule) {
        for (Flaw& flaw : flaws)
            label(into.emplace_back(std::move(flaw)), rule);
    }

    /// In a lone map a finding points at the rule that it breaks, and in a world at the object to blame.
    void point_at_rule(Flaws& flaws, const Rule& rule) const {
        for (Flaw& flaw : flaws)
            if (rule.name.place.line > 0 && (world_.source().is_lone || flaw.finding.place.line == 0))
                flaw.finding.place = {rule.name.place.file, rule.name.place.line};
    }

    void finish(Flaw& flaw) const {
        Finding& finding = flaw.finding;
        if (finding.place.file.empty()) finding.place = {finding.file};
        if (flaw.doubt.empty() || finding.severity != Severity::error) return;
        finding.severity = Severity::warning;
        finding.message += (finding.message.ends_with('?') ? " But " : "; but ") + flaw.doubt;
    }

    void note_checked(std::optional<std::size_t> home, std::string_view name) {
        for (std::size_t map = home.value_or(0); map < (home ? *home + 1 : check_.maps.size()); ++map)
            if (!world_.map(map).is_left_out) add_once(check_.maps[map].checked, std::string(name));
    }

    void run_stated(const Entry& entry) {
        const RuleKind& kind = validated_kind(entry.rule);
        const auto bodies = checker_.bodies_of(entry.rule, entry.home);
        for (const NamedBody* body : bodies)
            if (!entry.rule.bodies.empty()) add_once(named_, body);
        const auto* stated = std::get_if<WhenStated>(&kind.runs);
        if (stated == nullptr) {
            settings_[&kind].push_back({&entry, entry.rule.bodies.empty() ? decltype(bodies)() : bodies});
            return;
        }
        Rule rule = entry.rule;
        if (const auto forced = forced_severity(options_, kind.name)) rule.severity = forced;
        // With a map missing, what lies beyond it would seem cut off.
        if (rule.severity == Severity::off || !world_.is_playable()) return;
        note_checked(entry.home, kind.name);
        for (const NamedBody* body : bodies) {
            Flaws flaws = stated->run(checker_, {rule, entry.home, *body});
            point_at_rule(flaws, rule);
            take(flaws_, std::move(flaws), rule);
        }
    }

    /// For one map and body, or else those that hold for all.
    [[nodiscard]] Rule settings_for(const RuleKind& kind, std::optional<std::size_t> map,
                                    const NamedBody* body) const {
        Rule rule{{std::string(kind.name)}, kind.severity};
        if (checker_.is_diff() && std::holds_alternative<OnHabits>(kind.runs))
            rule.severity = Severity::warning;
        const auto found = settings_.find(find_kind(kind.name));
        for (const Setting& setting : found == settings_.end() ? std::span<const Setting>() : found->second) {
            const auto is_it = [body](const NamedBody* named) { return named->name == body->name; };
            const bool is_for_body = setting.bodies.empty() || body == nullptr ||
                                     std::any_of(setting.bodies.begin(), setting.bodies.end(), is_it);
            if (is_for_body && (!setting.entry->home || setting.entry->home == map))
                override_settings(rule, setting.entry->rule);
        }
        if (const auto forced = forced_severity(options_, kind.name)) rule.severity = forced;
        return rule;
    }

    /// An entry in a map's own file speaks for the findings in that map alone. Empty if the rule is off in
    /// all.
    std::vector<Rule> settings_to_run(const RuleKind& kind) {
        std::vector<Rule> by_map;
        for (std::size_t map = 0; map < check_.maps.size(); ++map)
            if (by_map.emplace_back(settings_for(kind, map, nullptr)).severity != Severity::off)
                note_checked(map, kind.name);
        const auto is_off = [](const Rule& rule) { return rule.severity == Severity::off; };
        if (std::all_of(by_map.begin(), by_map.end(), is_off)) by_map.clear();
        return by_map;
    }

    [[nodiscard]] int limit_of(const Rule& rule) const {
        return options_.limit.value_or(rule.limit.value_or(default_limit));
    }

    void run_on_habits(const RuleKind& kind, const OnHabits& on_habits) {
        const std::vector<Rule> by_map = settings_to_run(kind);
        if (by_map.empty()) return;
        int& limit = limits_[std::string(kind.name)];
        for (Flaw& flaw : on_habits.run(checker_, by_map)) {
            const Rule& rule = by_map[flaw.map];
            if (is_excepted(rule, world_.map(flaw.map), flaw.finding.area)) continue;
            limit = std::max(limit, limit_of(rule));
            label(flaws_.emplace_back(std::move(flaw)), rule);
        }
    }

    void run_on_game(const RuleKind& kind, const OnTheGame& on_game) {
        std::vector<Entry> entries;
        for (const Setting& setting : settings_[&kind])
            entries.push_back(*setting.entry);
        const std::vector<Rule> by_map = settings_to_run(kind);
        if (by_map.empty()) return;
        const auto fails = [](const Rule& rule) { return rule.severity == Severity::error; };
        if (kind.name == "trap" && options_.baseline == nullptr && !options_.itemise &&
            std::all_of(by_map.begin(), by_map.end(), fails))
            checker_.allow_early_stop();
        for (Flaw& flaw : on_game.run(checker_, entries)) {
            label(flaw, by_map[flaw.map]);
            flaws_.push_back(std::move(flaw));
        }
    }

    void run_on_game() {
        for (const RuleKind* kind : rule_kinds()) {
            const Rule rule = settings_for(*kind, std::nullopt, nullptr);
            const auto* on_traces = std::get_if<OnTraces>(&kind->runs);
            if (on_traces != nullptr && !world_.source().traces.empty() && rule.severity != Severity::off) {
                note_checked(std::nullopt, kind->name);
                take(flaws_, on_traces->run(world_, nullptr, options_.refuses_idle, whole_.errors), rule);
            }
            const auto* on_game = std::get_if<OnTheGame>(&kind->runs);
            if (on_game == nullptr || !on_game->applies(world_)) continue;
            if (checker_.game().starts.points.empty() && world_.links().empty() && checker_.ends().empty())
                continue;
            guarded(whole_, [&] { run_on_game(*kind, *on_game); });
        }
        if (world_.source().start.empty()) return;
        check_.summary = {world_.maps().size(), world_.links().size(), visited_maps(checker_.game())};
        for (std::size_t map = 0; map < check_.maps.size(); ++map) {
            check_.maps[map].is_reached = checker_.game().sees(map);
            for (const Bit entry : checker_.game().entries_in(map))
                check_.maps[map].entries.push_back(world_.map(map).lattice.pixel_of(entry));
        }
    }

    /// A finding that is of no one rule's play is looked at with the keys of the game's, and one about a link
    /// from ground that the game reaches.
    void prepare_for_viewer() {
        for (Flaw& flaw : flaws_) {
            const Finding& finding = flaw.finding;
            if (!finding.vantage && (finding.rule == "link" || finding.rule == "round_trip"))
                add_vantage(flaw, checker_.game());
            if (!finding.keys_reached && !world_.play().rules().keys.empty())
                flaw.finding.keys_reached = checker_.game().keys();
        }
    }

    void run_on_map(MapView& view, Flaws& flaws, std::map<std::string, int>& limits) {
        CheckResult& result = check_.maps[view.index];
        for (const Error& blank : view.level->blank_layers())
            if (options_.refuses_idle) add_error(result, blank);
        static_cast<void>(view.level->gates());  // A broken gate is bad input, whichever rules run.
        // A level that has no bodies may still spell them out in its rules.
        const bool has_bodies = !view.level->default_body().spec.empty() || named_.empty();
        for (const RuleKind* kind : rule_kinds()) {
            const auto* on_traces = std::get_if<OnTraces>(&kind->runs);
            const Rule for_all = settings_for(*kind, view.index, nullptr);
            if (on_traces != nullptr && view.info.has_traces && for_all.severity != Severity::off) {
                add_once(result.checked, for_all.name.text);
                take(flaws, on_traces->run(world_, &view, options_.refuses_idle, result.errors), for_all);
            }
            const auto* on_body = std::get_if<OnEachBody>(&kind->runs);
            if (on_body == nullptr || view.info.lattice.has_tiles() || checker_.footholds(view.index).empty())
                continue;
            if (on_body->applies != nullptr && !on_body->applies(*view.level)) continue;
            for (const NamedBody* body : has_bodies ? view.level->bodies() : named_) {
                const Rule rule = settings_for(*kind, view.index, body);
                if (rule.severity == Severity::off) continue;
                int& limit = limits[rule.name.text];
                limit = std::max(limit, limit_of(rule));
                add_once(result.checked, rule.name.text);
                guarded(result, [&] {
                    take(flaws, on_body->run(checker_, view, {rule, view.index, *body}), rule);
                });
            }
        }
    }

    void run_on_maps() {
        const auto needs_look = [](const WorldMap& map) {
            return map.has_traces || map.has_image_layers || !map.lattice.has_tiles();
        };
        if (std::none_of(world_.maps().begin(), world_.maps().end(), needs_look)) return;
        std::vector<Flaws> by_map(check_.maps.size());
        std::vector<std::map<std::string, int>> limits(check_.maps.size());
        world_.for_each_map([&](std::size_t map) {
            // Making the view may be what finds an image damaged.
            guarded(check_.maps[map], [&] {
                const auto view =
                    by_map.size() == 1 ? checker_.views().of(0) : std::make_shared<MapView>(world_, map);
                run_on_map(*view, by_map[map], limits[map]);
            });
        });
        for (std::size_t map = 0; map < by_map.size(); ++map) {
            std::move(by_map[map].begin(), by_map[map].end(), std::back_inserter(flaws_));
            for (const auto& [name, limit] : limits[map])
                limits_[name] = std::max(limits_[name], limit);
        }
    }

    const World& world_;
    const CheckOptions& options_;
    Checker& checker_;
    WorldCheck check_;
    CheckResult whole_;  ///< Holds the bad input that is no one map's.
    Flaws flaws_;
    std::map<const RuleKind*, std::vector<Setting>> settings_;
    std::vector<const NamedBody*> named_;
    std::map<std::string, int> limits_;  ///< By warning, how many of its findings are listed for a map.
};

}  // namespace

WorldCheck run_rules(Checker& checker, const CheckOptions& options) {
    return Runner(checker, options).run();
}

}  // namespace check

WorldCheck check_world(const World& world, const CheckOptions& options) {
    check::Checker checker(world, options);
    return check::run_rules(checker, options);
}

}  // namespace walkbake
