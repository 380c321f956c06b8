#include "earlier_revision.hpp"

#include "wording.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/platform/paths.hpp>

#include <algorithm>
#include <set>

namespace walkbake::report {
namespace {

/// Whether `path` is `later` as another checkout would have it, and that checkout is there.
bool lies_in_a_checkout(const std::string& path, const std::string& later) {
    platform::PathParts own = platform::parts_of(platform::normal_form(path));
    const std::vector<std::string> others = platform::parts_of(platform::normal_form(later)).names;
    const auto differs =
        std::mismatch(own.names.rbegin(), own.names.rend(), others.rbegin(), others.rend()).first;
    if (differs == own.names.rbegin()) return false;
    own.names.erase(differs.base(), own.names.end());
    std::string root = own.root.empty() ? "." : own.root;
    for (const std::string& name : own.names)
        root = platform::joined(root, name);
    return platform::is_folder(root);
}

std::unique_ptr<World> load_leniently(Session& quiet, WorldSource source, const LoadOptions& options) {
    for (MapSource& map : source.maps)
        map.may_be_left_out = true;
    return std::make_unique<World>(quiet, std::move(source), options);
}

/// The first thing that is wrong with it as a whole.
std::optional<Error> fault_of(const World& world) {
    if (!world.is_playable()) return world.map(0).error;
    if (!world.errors().empty()) return world.errors().front();
    if (!world.doubts().empty()) return world.doubts().front();
    try {
        static_cast<void>(world.starts());
        return std::nullopt;
    } catch (const Error& error) {
        return error;
    }
}

void warn_of(Session& session, const Error& error, const std::string& consequence) {
    session.warn(error.place(), "in the earlier revision, " + error.problem() + "; " + consequence);
}

}  // namespace

EarlierRevision::EarlierRevision(Session& session, std::string path, const std::string& later_path,
                                 std::span<const WorldSource> later, LoadOptions options)
    : path_(std::move(path)), options_(std::move(options)) {
    options_.import.with_art = false;
    const bool is_there = path_ == "-" || platform::path_exists(path_);
    if (!is_there) {
        error_ = Error({path_}, "there is no such file or folder", "check the path");
        if (!lies_in_a_checkout(path_, later_path)) throw Error(*error_);
    }
    try {
        Session quiet = session.fork(session.threads());
        if (is_there) sources_ = list_worlds(quiet, {&path_, 1}, options_.import);
    } catch (const Error& error) {
        error_ = error;
    }
    const bool is_lone = later.front().is_lone;
    is_one_map_ = is_lone && later.size() == 1 && sources_.size() <= 1;
    if (error_ && is_lone) warn_of(session, *error_, "so all that is found counts as new");
    if (sources_.empty() || sources_.front().is_lone == is_lone) return;
    if (is_lone || !(platform::is_folder(path_) || file_name(path_) == file_name(later_path)))
        throw Error({is_lone ? later_path : path_}, "this is no world, and the other revision is one",
                    "give the world file of both, or the same maps of both");
    error_ = Error({path_}, "there is no world file", "");
    sources_.clear();
}

std::unique_ptr<World> EarlierRevision::with_world_file_of(Session& quiet, const WorldSource& later) const {
    if (later.is_lone || platform::is_folder(later.file)) return nullptr;
    try {
        const std::string path =
            platform::is_folder(path_) ? platform::joined(path_, file_name(later.file)) : path_;
        const InputFile file = quiet.open(later.file);
        return load_leniently(
            quiet, read_world(quiet, InputFile::from_memory(path, file.bytes()), options_.import), options_);
    } catch (const Error&) {
        return nullptr;
    }
}

std::unique_ptr<World> EarlierRevision::load(Session& quiet, Session& session, WorldSource& later) const {
    const auto source = std::find_if(sources_.begin(), sources_.end(), [&](const WorldSource& each) {
        return is_one_map_ || !later.is_lone || each.name == later.name;
    });
    if (source == sources_.end() && later.is_lone) return nullptr;
    std::unique_ptr<World> world;
    std::optional<Error> fault = error_;
    try {
        if (source != sources_.end()) fault = fault_of(*(world = load_leniently(quiet, *source, options_)));
    } catch (const Error& error) {
        fault = error;
    }
    if (fault) {
        if (auto mended = with_world_file_of(quiet, later); mended && (!world || !fault_of(*mended))) {
            warn_of(session, *fault, "so its maps are read with the later world file");
            world = std::move(mended);
        } else if (!world || (!world->is_playable() && (is_one_map_ || !later.is_lone))) {
            warn_of(session, *fault, "so all that is found counts as new");
            return nullptr;
        }
    }

    std::set<std::string> unreadable;
    for (const WorldMap& map : world->maps())
        if (map.error) unreadable.insert(map.name);
    for (MapSource& map : later.maps)
        map.may_be_left_out = unreadable.contains(map.name);
    return world->is_playable() ? std::move(world) : nullptr;
}

}  // namespace walkbake::report
