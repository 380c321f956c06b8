#include "failure_pages.hpp"

#include "terminal.hpp"

#include <walkbake/import/world_source.hpp>
#include <walkbake/io/output_name.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/platform/paths.hpp>
#include <walkbake/report/page.hpp>

#include <algorithm>
#include <set>

namespace walkbake::cli {
namespace {

/// Of the maps or the world of `run`, as far as they can be told. Its config may be what cannot be read.
std::set<std::string> names_of_pages(Session unheard, const CheckRun& run) {
    std::set<std::string> names;
    std::vector<std::string> paths = run.maps;
    for (const ImportOptions& options : {run.load.import, ImportOptions()}) {
        try {
            if (const auto world = world_file_around(unheard, paths, options)) paths = {*world};
            for (const WorldSource& source : list_worlds(unheard, paths, options))
                names.insert(source.name);
            return names;
        } catch (const Error&) {
            continue;  // The run has reported it.
        }
    }
    constexpr std::string_view ending = ".world.json";
    const auto add_world = [&](std::string_view file) {
        if (file.ends_with(ending)) names.emplace(file.substr(0, file.size() - ending.size()));
    };
    for (const std::string& path : paths) {
        add_world(file_name(path));
        for (const platform::FolderEntry& entry : platform::entries_of(path))
            add_world(entry.name);
    }
    return names;
}

std::set<std::string> paths_of_pages(Session& session, const CheckRun& run) {
    // A file of another kind may be an input that was named by mistake.
    if (!run.html || !extension_of(*run.html).starts_with(".htm")) return {};
    if (run.html->find("{name}") == std::string::npos) return {*run.html};
    std::set<std::string> paths;
    for (const std::string& name : names_of_pages(session.fork(1), run))
        paths.insert(output_name(*run.html, name));
    return paths;
}

}  // namespace

void withdraw_page(const std::string& path, std::span<const Error> errors, bool is_watched) {
    try {
        Session session;
        write_failure_page(session, path, errors, is_watched);
        session.commit();
    } catch (const Error& error) {
        print_line(error.what(), Ink::red);
    }
}

void write_failure_pages(Session& session, const CheckRun& run, const CheckReport& report) {
    std::vector<Error> errors;
    std::set<std::string> told;
    for (const CheckResult& map : report.maps)
        for (const Error& error : map.errors)
            if (told.insert(error.what()).second) errors.push_back(error);
    if (errors.empty()) return;
    const std::vector<std::string> written = session.outputs();
    for (const std::string& path : paths_of_pages(session, run)) {
        if (std::binary_search(written.begin(), written.end(), path)) continue;
        try {
            write_failure_page(session, path, errors, run.page_stamp.has_value());
        } catch (const Error&) {
            withdraw_page(path, errors, run.page_stamp.has_value());  // The page itself has failed half way.
        }
    }
}

void withdraw_pages(Session& session, const CheckRun& run, const Error& error) {
    for (const std::string& path : paths_of_pages(session, run))
        if (platform::path_exists(path)) withdraw_page(path, {&error, 1}, run.page_stamp.has_value());
}

}  // namespace walkbake::cli
