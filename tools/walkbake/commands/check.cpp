#include "../map_options.hpp"
#include "../report_options.hpp"

#include <walkbake/check/baseline.hpp>
#include <walkbake/io/output_name.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/report/page.hpp>

#include <limits>
#include <set>

namespace walkbake::cli {
namespace {

std::pair<std::string, Severity> parse_severity(const std::string& value, const Place& place) {
    const std::string text = lower(value);
    const auto parts = split(text, "=");
    const std::vector<std::string> names = rule_names();
    if (std::find(names.begin(), names.end(), parts.front()) == names.end())
        throw Error(place, "unknown rule " + quote(parts.front()), suggest(parts.front(), names));
    for (const Severity severity : {Severity::off, Severity::warning, Severity::error})
        if (parts.size() == 2 && parts[1] == to_string(severity)) return {std::string(parts[0]), severity};
    throw Error(place, quote(value) + " gives no severity", "write RULE=off, RULE=warning or RULE=error");
}

/// A file name for each map, also where maps in different folders have one name.
std::vector<std::string> distinct_names(const std::vector<MapSource>& sources) {
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const MapSource& source : sources) {
        std::string name = safe_file_name(source.name);
        for (int number = 2; !taken.insert(lower(name)).second; ++number)
            name = safe_file_name(source.name) + "-" + std::to_string(number);
        names.push_back(std::move(name));
    }
    return names;
}

class Check final : public Command {
public:
    void declare(Options& options) override {
        declare_maps(options, maps_);
        options.group("Rules");
        options.custom("--from", "POINT", "Start of a reachable rule: X,Y or a point's name",
                       [this](const std::string& value, const Place& place) {
                           rule_.from = {value, place};
                       });
        options
            .custom("--to", "POINT", "A goal of that rule (default: every point)",
                    [this](const std::string& value, const Place& place) {
                        rule_.to.push_back({value, place});
                    })
            .repeatable();
        options.integer("--margin", "N", "That rule must hold for a body N pixels larger", rule_.margin, 0,
                        4096);
        options.number("--max-length", "N", "Its routes may be at most N pixels long", rule_.max_length, 0,
                       1e12);
        options
            .custom("--severity", "RULE=LEVEL", "Set a rule to off, warning or error",
                    [this](const std::string& value, const Place& place) {
                        check_.severities.push_back(parse_severity(value, place));
                    })
            .repeatable();
        options.flag("--strict", "Fail on warnings too", report_.strict);
        options.integer("--limit", "N", "List at most N findings of each warning for a map (default 10)",
                        check_.limit, 1, no_limit);
        options.text("--baseline", "FILE", "Leave out the findings that this file accepts", baseline_);
        options.text("--write-baseline", "FILE", "Accept today's findings, and write them to this file",
                     new_baseline_);
        reports_.declare(options);
        options.text("--pictures", "DIR", "Draw an overview of each map and a close-up of each finding",
                     pictures_);
        options.text("--html", "FILE", "Write the page of walkbake view; {name} stands for the map", html_);
        declare_grid_options(options, load_);
        declare_mask_options(options, load_);
        declare_each(options, load_);
    }

    Verdict run(Run& run) override {
        prepare(run.session());
        const std::vector<MapSource> sources = list_maps(run.session(), maps_, load_.import);
        if (html_) require_name_placeholder(*html_, sources.size());
        const std::vector<std::string> names = distinct_names(sources);
        report_.maps.resize(sources.size());
        for_each_map(run, sources.size(), [&](std::size_t i, Session& session) {
            report_.maps[i] = check_map(session, sources[i], names[i], sources.size() == 1);
        });
        run.lap("check");

        const bool is_whole = std::all_of(report_.maps.begin(), report_.maps.end(),
                                          [](const CheckResult& map) { return map.errors.empty(); });
        // A baseline without one of the maps would bring its findings back.
        if (new_baseline_ && is_whole) accept_all(run.session());
        reports_.write(run, report_);
        run.report([&](JsonWriter& json) { write_fields(json, report_); });
        if (!is_whole) return Verdict::bad_input;
        return report_.is_ok() ? Verdict::done : Verdict::negative;
    }

private:
    static constexpr int no_limit = std::numeric_limits<int>::max();

    void prepare(Session& session) {
        load_.keep_faint = true;
        load_.import.with_art = pictures_ || html_;
        if (!rule_.from && (!rule_.to.empty() || rule_.margin || rule_.max_length))
            throw Error({}, "--to, --margin and --max-length need a start", "add --from X,Y");
        if (!load_.bodies.empty()) rule_.bodies = {{"*"}};
        if (rule_.from) check_.rules = {rule_};
        if (new_baseline_) {
            check_.limit = no_limit;
        } else if (baseline_) {
            check_.baseline = &accepted_.emplace(Baseline::read(session, *baseline_));
        }
    }

    CheckResult check_map(Session& session, const MapSource& source, const std::string& name,
                          bool is_alone) const {
        CheckResult result{source.name, source.files.front()};
        try {
            const Level level(session, source, load_);
            result = check_level(level, check_);
            if (pictures_)
                write_pictures(level, result, *pictures_ + (pictures_->ends_with('/') ? "" : "/") + name);
            if (html_)
                session.write(output_name(*html_, name),
                              [&](Output& out) { write_page(out, level, result.findings); });
        } catch (const Error& error) {
            result.errors.push_back(error);
        }
        // With nothing else to tell, it fails as any command does.
        if (is_alone && result.errors.size() == 1 && result.findings.empty())
            throw Error(result.errors.front());
        if (result.checked.empty() && result.errors.empty())
            session.note({result.file},
                         "nothing was checked; give --from X,Y, or a level file with points or rules");
        return result;
    }

    void accept_all(Session& session) {
        const Baseline baseline = Baseline::of(report_.maps, *new_baseline_);
        session.write(*new_baseline_, [&](Output& out) { baseline.write(out); });
        int count = 0;
        for (CheckResult& map : report_.maps) {
            baseline.apply(map);
            count += map.accepted;
        }
        session.note({*new_baseline_}, "accepted findings: " + std::to_string(count));
    }

    std::vector<std::string> maps_;
    LoadOptions load_;
    Rule rule_{{"reachable"}};
    CheckOptions check_;
    std::optional<std::string> baseline_;
    std::optional<std::string> new_baseline_;
    std::optional<Baseline> accepted_;
    ReportOptions reports_;
    std::optional<std::string> pictures_;
    std::optional<std::string> html_;
    CheckReport report_;
};

}  // namespace

CommandInfo check_command() {
    return {"check",
            "Fail when the art breaks a level, and say where and by how many pixels",
            {"walkbake check samples/broken/broken.level.json --pictures build/findings",
             "walkbake check walls.png --body 24x32 --from 40,40 --to 900,500",
             "walkbake check levels --baseline levels/accepted.json --junit check.xml"},
            make_command<Check>};
}

}  // namespace walkbake::cli
