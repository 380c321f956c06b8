// The steps of a diff, from the two paths that a user gives to the findings and pictures.
#include "earlier_revision.hpp"
#include "pictures.hpp"
#include "run_steps.hpp"
#include "world_chart.hpp"

#include <walkbake/draw/callouts.hpp>
#include <walkbake/image/write.hpp>
#include <walkbake/io/output_name.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/platform/paths.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace walkbake {
namespace {

constexpr int default_note_limit = 10;
constexpr std::size_t most_maps_in_picture = 6;

bool is_error(const Finding& finding) {
    return finding.severity == Severity::error;
}

/// Whether an error of `check` among `results` already blames the same wall, or lists the same maps.
bool is_told_already(const Finding& loss, const CheckResult& own, std::span<const CheckResult> results) {
    constexpr int beside = 8;  // Pixels.
    if (loss.rule == "closed" || loss.rule == "opened")
        return std::any_of(own.findings.begin(), own.findings.end(), [&](const Finding& other) {
            return is_error(other) && other.rule != "closed" && other.rule != "opened" &&
                   other.body == loss.body &&
                   loss.area.grown(beside).contains(other.detail<Point>("blocked_at").value_or(other.at));
        });
    if (loss.rule != "lost") return false;
    std::vector<std::string> untold = loss.names("maps");
    for (const CheckResult& result : results)
        for (const Finding& other : result.findings)
            if (other.rule == "link" || other.rule == "unvisited")
                for (const std::string& name :
                     is_error(other) ? other.names("maps") : std::vector<std::string>())
                    std::erase(untold, name);
    return untold.empty();
}

/// Puts what the comparison found after the findings of `check`, each mistake once, and only so many notes.
void add_for_people(WorldDiff& diff, int note_limit) {
    for (std::size_t map = 0; map < diff.maps.size(); ++map) {
        const Diff& own = diff.maps[map];
        CheckResult& result = diff.check.maps[map];
        if (own.earlier) result.checked.insert(result.checked.end(), {"closed", "opened", "longer"});
        result.omitted += own.omitted;
        std::map<std::string, int> notes;
        for (const std::vector<Finding>* list :
             {&own.losses, &own.connections, &own.points, &own.links, &own.gates, &own.routes, &own.walls}) {
            for (const Finding& finding : *list) {
                if (finding.is_note && ++notes[finding.rule] > note_limit) {
                    ++result.omitted;
                } else if (!is_told_already(finding, result, diff.check.maps)) {
                    result.findings.push_back(finding);
                }
            }
        }
    }
}

class DiffSteps {
public:
    DiffSteps(Session& session, const DiffRun& run, std::vector<WorldSource> sources)
        : session_(session), run_(run), sources_(std::move(sources)),
          earlier_(session, run.before, run.after.maps.front(), sources_, run.after.load) {}

    DiffOutcome run() {
        const CheckRun& after = run_.after;
        if (after.html) require_name_placeholder(*after.html, sources_.size());
        if (after.picture && earlier_.is_one_map() && extension_of(*after.picture) != ".png")
            throw Error({*after.picture}, "only a world can be drawn for Graphviz", "end the name with .png");
        std::vector<Compared> worlds(sources_.size());
        ParallelSessions sessions(session_, sources_.size());
        sessions.for_each([&](std::size_t i) { worlds[i] = compare(sessions[i], sources_[i]); });
        for (Compared& world : worlds)
            gather(std::move(world));
        outcome_.is_of_one_map = earlier_.is_one_map();
        outcome_.report.strict = after.strict;
        outcome_.report.is_diff = true;
        if (sources_.front().is_lone && !outcome_.is_of_one_map) compare_folders();
        report::settle_doubts(session_, sources_, outcome_.report);
        if (after.html && sources_.size() > 1)
            report::write_lone_pages(session_, sources_, after, outcome_.report);
        outcome_.has_bad_input = outcome_.report.has_bad_input() && (has_unread_map_ || !has_lost_a_place());

        if (after.pictures) {
            draw_each_map(*after.pictures);
            remove_old_pictures(session_, *after.pictures, sources_, outcome_.report);
        }
        if (after.picture)
            draw_all(outcome_.report.picture = output_name(*after.picture, sources_.front().name));
        return std::move(outcome_);
    }

private:
    /// A map that the edit changed, and where to read both its revisions for a picture.
    struct EditedMap {
        std::size_t index;
        std::string world;
        std::array<MapSource, 2> sources;
    };
    struct Compared {
        DiffOutcome outcome;
        std::vector<EditedMap> edited = {};
        std::optional<WorldChart> chart = {};
        bool has_unread_map = false;
    };

    Compared compare_worlds(const World* before, const World& after) const {
        CheckRun drawing = run_.after;
        drawing.picture.reset();
        if (sources_.size() > 1) drawing.html.reset();  // Their pages come last.
        WorldDiff diff = diff_worlds(before, after, drawing.check, run_.points);
        add_for_people(diff, drawing.check.limit.value_or(default_note_limit));
        if (drawing.html) {
            // The page must tell of the bad input that is otherwise found last.
            CheckReport so_far{std::move(diff.check.maps)};
            report::settle_doubts(after.session(), {&after.source(), 1}, so_far);
            diff.check.maps = std::move(so_far.maps);
        }
        Compared compared{{report::illustrated(after, drawing, std::move(diff.check)), std::move(diff.maps),
                           false, std::move(diff.lost), std::move(diff.gained)}};
        const DiffOutcome& outcome = compared.outcome;
        compared.has_unread_map = !after.is_playable();
        if (run_.after.picture && outcome.report.world)
            compared.chart = report::chart_of(after, outcome.report.maps, outcome.report.world->visited);
        for (std::size_t map = 0; map < outcome.maps.size(); ++map)
            if (const Diff& own = outcome.maps[map];
                own.earlier && (own.is_edited() || earlier_.is_one_map()))
                compared.edited.push_back({map,
                                           after.source().name,
                                           {before->source().maps[*own.earlier], after.source().maps[map]}});
        return compared;
    }

    Compared compare(Session& session, WorldSource source) const {
        CheckResult unread{source.name, source.file};
        try {
            Session quiet = session.fork(session.threads());
            const std::unique_ptr<World> before = earlier_.load(quiet, session, source);
            const World after(session, source, run_.after.load);
            if (!source.is_lone || !after.map(0).error) return compare_worlds(before.get(), after);
            if (!source.maps.front().may_be_left_out) throw Error(*after.map(0).error);
            unread.left_out_for = after.map(0).error;
        } catch (const Error& error) {
            unread.errors = {error};
        }
        return {{{{unread}}, {Diff()}}, {}, {}, !unread.errors.empty()};
    }

    /// There is one world, or else each has one map.
    void gather(Compared world) {
        for (EditedMap& map : world.edited) {
            map.index += outcome_.maps.size();
            edited_.push_back(std::move(map));
        }
        has_unread_map_ = has_unread_map_ || world.has_unread_map;
        chart_ = std::move(world.chart);
        if (sources_.size() == 1) {
            outcome_ = std::move(world.outcome);
        } else {
            outcome_.report.maps.push_back(std::move(world.outcome.report.maps.front()));
            outcome_.maps.push_back(std::move(world.outcome.maps.front()));
        }
    }

    /// A folder has no start, so there a map is lost only if it is gone.
    void compare_folders() {
        std::set<std::string> gone;
        for (const WorldSource& source : earlier_.sources())
            gone.insert(source.name);
        for (const WorldSource& source : sources_)
            if (gone.erase(source.name) == 0) outcome_.gained.push_back(source.name);
        std::sort(outcome_.gained.begin(), outcome_.gained.end());
        outcome_.lost.assign(gone.begin(), gone.end());
        if (gone.empty()) return;
        Diff& first = outcome_.maps.front();
        first.losses = {finding_of_gone_maps(run_.after.maps.front(), outcome_.lost)};
        apply_severities(first, run_.after.check);
        for (const Finding& loss : first.losses)
            outcome_.report.maps.front().findings.push_back(loss);
    }

    [[nodiscard]] bool has_lost_a_place() const {
        return std::any_of(outcome_.maps.begin(), outcome_.maps.end(), [&](const Diff& map) {
            return std::any_of(map.points.begin(), map.points.end(), is_error) ||
                   std::any_of(map.losses.begin(), map.losses.end(), is_error);
        });
    }

    [[nodiscard]] Image image_of(const EditedMap& map) const {
        Session quiet = session_.fork(session_.threads());
        LoadOptions options = run_.after.load;
        options.import.with_art = true;
        return report::diff_image(Level(quiet, map.sources[0], options),
                                  Level(quiet, map.sources[1], options), outcome_.maps[map.index],
                                  outcome_.report.maps[map.index], outcome_.is_of_one_map);
    }

    void draw_each_map(const std::string& folder) {
        for (const EditedMap& map : edited_) {
            CheckResult& result = outcome_.report.maps[map.index];
            result.picture = platform::joined(folder, safe_file_name(result.name) + ".diff.png");
            report::write_own_picture(session_, result.picture, map.world, result.name, image_of(map));
        }
    }

    [[nodiscard]] WorldChart chart_of_folder() const {
        WorldChart chart{run_.after.maps.front(), {}, {}};
        for (const CheckResult& map : outcome_.report.maps)
            chart.boxes.push_back({map.name, outcome_.report.is_ok(map) ? WorldChart::State::sound
                                                                        : WorldChart::State::broken});
        return chart;
    }

    /// The maps that were edited, those that fail first. Below them a world's links, if that says more.
    void draw_all(const std::string& path) {
        const WorldChart chart = chart_ ? *chart_ : chart_of_folder();
        if (extension_of(path) != ".png") return report::write_chart(session_, path, chart);
        std::stable_partition(edited_.begin(), edited_.end(), [this](const EditedMap& map) {
            return !outcome_.report.is_ok(outcome_.report.maps[map.index]);
        });
        if (edited_.size() > most_maps_in_picture)
            session_.note({path},
                          fmt::format("this shows {} of the {} edited maps; --pictures DIR draws them all",
                                      most_maps_in_picture, edited_.size()));
        std::vector<Image> images;
        for (const EditedMap& map : std::span(edited_).first(std::min(edited_.size(), most_maps_in_picture)))
            images.push_back(image_of(map));
        if (images.empty() || (chart_ && !(outcome_.lost.empty() && outcome_.gained.empty())))
            images.push_back(world_picture(chart));
        session_.write(path, [&](Output& out) { write_png(out, stacked(images)); });
    }

    Session& session_;
    const DiffRun& run_;
    std::vector<WorldSource> sources_;  ///< Of the later revision.
    report::EarlierRevision earlier_;
    DiffOutcome outcome_;
    std::vector<EditedMap> edited_;
    std::optional<WorldChart> chart_;
    bool has_unread_map_ = false;
};

}  // namespace

DiffOutcome run_diff(Session& session, DiffRun run) {
    report::prepare(run.after);
    const std::string& path = run.after.maps.front();
    std::vector<WorldSource> sources;
    try {
        sources = list_worlds(session, {&path, 1}, run.after.load.import);
    } catch (const Error& error) {
        return {.report = {{{stem_of(path), path, {}, {}, {error}}}}, .has_bad_input = true};
    }
    return DiffSteps(session, run, std::move(sources)).run();
}

}  // namespace walkbake
