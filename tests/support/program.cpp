#include "program.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <sys/wait.h>

#include <cstdlib>

namespace walkbake::test {
namespace {

std::string shell_word(std::string_view text) {
    std::string word = "'";
    for (const char c : text)
        word += c == '\'' ? "'\\''" : std::string(1, c);
    return word + "'";
}

/// The tests of another system's build put a script there that starts its emulator.
std::string program_folder() {
    const char* const other = std::getenv("WALKBAKE_PROGRAM_FOLDER");
    return other != nullptr ? other : path_beside(WALKBAKE_PROGRAM, ".");
}

}  // namespace

Json Outcome::json() const {
    return Json::parse({"standard output (standard error: " + err + ")", out});
}

std::vector<Json> Outcome::json_lines() const {
    std::vector<Json> lines;
    for (const std::string_view line : split(trim(out), "\n"))
        lines.push_back(Json::parse({"standard output", std::string(line)}));
    return lines;
}

Outcome shell(const Folder& folder, const std::string& command, std::string_view input) {
    const Folder streams;
    // A test's runs must not annotate the CI job that runs the test.
    const std::string line = "unset GITHUB_ACTIONS; PATH=" + shell_word(program_folder()) + ":$PATH; cd " +
                             shell_word(folder.path()) + " && (" + command + "\n) <" +
                             shell_word(streams.write("in", input)) + " >" + shell_word(streams / "out") +
                             " 2>" + shell_word(streams / "err");
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams.read("out"),
            streams.read("err")};
}

Outcome run(const Folder& folder, const std::vector<std::string>& arguments, std::string_view input) {
    std::string command = "walkbake";
    for (const std::string& argument : arguments)
        command += " " + shell_word(argument);
    return shell(folder, command, input);
}

}  // namespace walkbake::test
