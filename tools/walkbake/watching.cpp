#include "watching.hpp"

#include "terminal.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/platform/watch.hpp>
#include <walkbake/report/page.hpp>

#include <set>

namespace walkbake::cli {
namespace {

/// It loads itself again until the real page is back.
constexpr std::string_view page_of_failure =
    "<!doctype html><meta charset=\"utf-8\"><title>walkbake</title>\n"
    "<script>setTimeout(() => location.reload(), 2000)</script>\n"
    "<p>The last check could not make this page. Its terminal says why.</p>\n";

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

/// An old page would show a verdict that no longer holds.
void withdraw_page(const std::string& path) {
    try {
        Session session;
        session.write(path, [](Output& out) { out.write(page_of_failure); });
        write_stamp(session, path, "");
        session.commit();
    } catch (const Error& error) {
        print_line(error.what(), Ink::red);
    }
}

}  // namespace

void keep_running(const RunOptions& options, const std::optional<std::string>& html,
                  const std::function<void(Run&)>& work) {
    std::set<std::string> earlier_pages;
    for (;;) {
        const platform::Watch watch;
        std::set<std::string> pages;
        try {
            pages = run_once(options, html, work);
        } catch (const Error& error) {
            if (watch.is_empty()) throw;  // No save can mend a flag.
            print_line(error.what(), Ink::red);
        }
        for (const std::string& page : earlier_pages)
            if (!pages.contains(page)) withdraw_page(page);
        earlier_pages = std::move(pages);
        print_line("watching for changes; Ctrl-C stops");
        print_line("\n" + prefix_of({watch.wait_for_change()}) + "changed; checking again", Ink::bold);
    }
}

}  // namespace walkbake::cli
