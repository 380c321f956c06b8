#include "watching.hpp"

#include "failure_pages.hpp"
#include "terminal.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/platform/watch.hpp>

#include <set>

namespace walkbake::cli {
namespace {

/// Returns the pages that it wrote.
std::set<std::string> run_once(const RunOptions& options, const std::optional<std::string>& html,
                               const std::function<void(Run&)>& work) {
    Run run(options);
    work(run);
    std::set<std::string> pages;
    for (const std::string& output : run.session().outputs())
        if (html && extension_of(output) == extension_of(*html)) pages.insert(output);
    run.finish();
    return pages;
}

}  // namespace

void keep_running(const RunOptions& options, const std::optional<std::string>& html,
                  const std::function<void(Run&)>& work) {
    std::set<std::string> earlier_pages;
    for (;;) {
        const platform::Watch watch;
        std::set<std::string> pages;
        std::vector<Error> errors;
        try {
            pages = run_once(options, html, work);
        } catch (const Error& error) {
            if (watch.is_empty()) throw;  // No save can mend a flag.
            print_line(error.what(), Ink::red);
            errors = {error};
        }
        for (const std::string& page : earlier_pages)
            if (!pages.contains(page)) withdraw_page(page, errors, true);
        earlier_pages = std::move(pages);
        print_line("watching for changes; Ctrl-C stops");
        print_line("\n" + prefix_of({watch.wait_for_change()}) + "changed; checking again", Ink::bold);
    }
}

}  // namespace walkbake::cli
