#include "checker.hpp"

#include <walkbake/check/baseline.hpp>
#include <walkbake/check/check.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <array>
#include <map>

namespace walkbake {
namespace {

using namespace check;

constexpr int default_limit = 10;

enum class Runs : std::uint8_t {
    when_stated,   ///< For each entry of `rules`, and each body that it names.
    once,          ///< For every map. Entries only give its settings.
    for_each_body  ///< Likewise, as a warning.
};

struct RuleKind {
    std::string_view name;
    Runs runs;
    RuleFunction* function;
    std::string_view keys;  ///< Besides `rule` and `severity`.
    std::string_view summary;
};

constexpr std::array<RuleKind, 8> kinds{{
    {"reachable", Runs::when_stated, check_reachable, "body from to within max_length margin",
     "A body cannot get to a point that it must reach."},
    {"unreachable", Runs::when_stated, check_unreachable, "body from to within",
     "A body can get to a point that it must not reach."},
    {"contained", Runs::when_stated, check_contained, "body from within except",
     "A body can get to the map's edge."},
    {"fits", Runs::when_stated, check_fits, "body at margin", "A body cannot stand at a point."},
    {"trace", Runs::once, check_traces, "", "A trace no longer plays as it expects."},
    {"grid_mismatch", Runs::for_each_body, check_grid_mismatch, "body except min_area limit",
     "The baked grid and the pixels disagree about a passage."},
    {"speck", Runs::for_each_body, check_specks, "body except max_area limit",
     "Stray or nearly invisible pixels block open ground."},
    {"island", Runs::for_each_body, check_islands, "body except within min_area limit",
     "A body misses a sizeable area by only a few pixels."},
}};

const RuleKind* find_kind(std::string_view name) {
    const auto kind =
        std::find_if(kinds.begin(), kinds.end(), [name](const RuleKind& k) { return k.name == name; });
    return kind == kinds.end() ? nullptr : &*kind;
}

const RuleKind& validated_kind(const Rule& rule) {
    const RuleKind* kind = find_kind(rule.name.text);
    if (kind == nullptr)
        throw Error(rule.name.place, "unknown rule " + quote(rule.name.text),
                    suggest(rule.name.text, rule_names()));
    std::vector<std::string> known{"rule", "severity"};
    for (const std::string_view key : split(kind->keys, " "))
        if (!key.empty()) known.emplace_back(key);
    for (const Mention& key : rule.keys)
        if (key.text != "$schema" && std::find(known.begin(), known.end(), key.text) == known.end())
            throw Error(key.place,
                        fmt::format("the rule {} has no key {}", quote(kind->name), quote(key.text)),
                        "its keys are " + quote_all(known));
    return *kind;
}

void override_settings(Rule& settings, const Rule& entry) {
    const auto take = [](auto& target, const auto& value) {
        if (value) target = value;
    };
    take(settings.severity, entry.severity);
    take(settings.within, entry.within);
    take(settings.min_area, entry.min_area);
    take(settings.max_area, entry.max_area);
    take(settings.limit, entry.limit);
    settings.except.insert(settings.except.end(), entry.except.begin(), entry.except.end());
}

std::string image_of(const Scene& scene) {
    for (const Layer& layer : scene.layers) {
        const auto* image = std::get_if<ImageFile>(&layer.source);
        if (image != nullptr && layer.op == Layer::Op::solid && layer.offset == Point{} && layer.scale == 1)
            return image->path;
    }
    return {};
}

/// Runs the rules of one level, so that bad input in one does not stop the others.
class Runner {
public:
    Runner(const Level& level, const Rules& rules, const CheckOptions& options)
        : checker_(level, rules), options_(options) {}

    CheckResult run() {
        for (const Rule& rule : checker_.rules())
            guarded([&] { run_stated(rule); });
        for (const RuleKind& kind : kinds) {
            if (kind.runs == Runs::once && !checker_.level().scene().traces.empty())
                guarded([&] { run_unstated(kind, checker_.level().default_body()); });
            if (kind.runs == Runs::for_each_body && !checker_.landmarks().empty())
                for (const NamedBody* body : watched_bodies())
                    guarded([&] { run_unstated(kind, *body); });
        }
        return finish();
    }

private:
    template <class Action>
    void guarded(Action action) {
        try {
            action();
        } catch (const Error& error) {
            auto& errors = checker_.errors;
            const auto is_same = [&](const Error& other) {
                return std::string_view(other.what()) == error.what();
            };
            if (std::none_of(errors.begin(), errors.end(), is_same)) errors.push_back(error);
        }
    }

    [[nodiscard]] std::optional<Severity> forced_severity(std::string_view name) const {
        std::optional<Severity> forced;
        for (const auto& [rule, severity] : options_.severities)
            if (rule == name) forced = severity;
        return forced;
    }

    void call(const RuleKind& kind, Rule rule, const NamedBody& body) {
        if (const auto forced = forced_severity(kind.name)) rule.severity = forced;
        if (rule.severity == Severity::off) return;
        if (std::find(checked_.begin(), checked_.end(), kind.name) == checked_.end())
            checked_.emplace_back(kind.name);
        kind.function(checker_, rule, body);
    }

    void run_stated(const Rule& rule) {
        const RuleKind& kind = validated_kind(rule);
        const auto bodies = checker_.bodies_of(rule);
        for (const NamedBody* body : bodies) {
            if (kind.runs == Runs::when_stated) call(kind, rule, *body);
            if (!rule.bodies.empty() && std::find(named_.begin(), named_.end(), body) == named_.end())
                named_.push_back(body);
        }
    }

    /// A level that has no bodies may still spell them out in its rules.
    [[nodiscard]] const std::vector<const NamedBody*>& watched_bodies() const {
        return checker_.level().default_body().spec.empty() && !named_.empty() ? named_
                                                                               : checker_.level().bodies();
    }

    void run_unstated(const RuleKind& kind, const NamedBody& body) {
        const bool is_warning = kind.runs == Runs::for_each_body;
        Rule settings{{std::string(kind.name)}, is_warning ? Severity::warning : Severity::error};
        for (const Rule& entry : checker_.rules()) {
            if (entry.name.text != kind.name) continue;
            const auto bodies = checker_.bodies_of(entry);
            if (entry.bodies.empty() || std::find(bodies.begin(), bodies.end(), &body) != bodies.end())
                override_settings(settings, entry);
        }
        if (is_warning) {
            int& room = room_[settings.name.text];
            room = std::max(room, options_.limit.value_or(settings.limit.value_or(default_limit)));
        }
        call(kind, std::move(settings), body);
    }

    /// The baseline comes before the limits, so that accepted findings cannot crowd out a new one.
    CheckResult finish() {
        const Scene& scene = checker_.level().scene();
        CheckResult result{scene.name, scene.file, {}, std::move(checked_), std::move(checker_.errors)};
        result.image = image_of(scene);
        for (Finding& finding : checker_.findings) {
            finding.severity = forced_severity(finding.rule).value_or(finding.severity);
            if (finding.severity != Severity::off) result.findings.push_back(std::move(finding));
        }
        if (options_.baseline != nullptr) options_.baseline->apply(result);
        std::vector<Finding> listed;
        for (Finding& finding : result.findings) {
            const auto room = room_.find(finding.rule);
            if (room == room_.end() || room->second-- > 0) {
                listed.push_back(std::move(finding));
            } else {
                ++result.omitted;
            }
        }
        result.findings = std::move(listed);
        return result;
    }

    Checker checker_;
    const CheckOptions& options_;
    std::vector<std::string> checked_;
    std::vector<const NamedBody*> named_;
    std::map<std::string, int> room_;  ///< By warning, how many more of its findings are listed.
};

}  // namespace

CheckResult check_level(const Level& level, const CheckOptions& options) {
    Rules rules = level.scene().rules;
    rules.insert(rules.end(), options.rules.begin(), options.rules.end());
    return Runner(level, rules, options).run();
}

std::vector<std::string> rule_names() {
    std::vector<std::string> names;
    for (const RuleKind& kind : kinds)
        names.emplace_back(kind.name);
    return names;
}

std::string_view rule_summary(std::string_view name) {
    const RuleKind* kind = find_kind(name);
    return kind == nullptr ? std::string_view() : kind->summary;
}

}  // namespace walkbake
