#include "manual.hpp"

#include "command.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

namespace walkbake::cli {
namespace {

/// A command with every option that it takes. The options' `apply` must not be called.
struct Page {
    CommandInfo command;
    std::vector<Option> options;
};

struct Manual {
    std::vector<Page> pages;
    std::vector<Option> common;
};

Manual gather() {
    Manual manual;
    for (const CommandInfo& info : all_commands()) {
        Options options;
        info.make()->declare(options);
        manual.pages.push_back({info, options.all()});
    }
    Options common;
    RunOptions().declare(common);
    manual.common = common.all();
    manual.common.push_back({"-h,--help", "", "Show the command's options and examples", {}});
    return manual;
}

std::vector<Option> with_common(const Page& page, const Manual& manual) {
    std::vector<Option> options = page.options;
    options.insert(options.end(), manual.common.begin(), manual.common.end());
    return options;
}

bool is_operand(const Option& option) {
    return !option.name.starts_with('-');
}

bool takes_value(const Option& option) {
    return !option.value_name.empty() || !option.choices.empty();
}

bool takes_path(const Option& option) {
    for (const std::string_view word : {"FILE", "DIR", "MAP", "IMAGE", "BODY"}) {
        if (option.value_name.find(word) != std::string::npos) return true;
    }
    return is_operand(option) || option.name == "--body";
}

template <class Words>
std::string joined(const Words& words, std::string_view separator) {
    std::string text;
    for (const auto& word : words)
        text.append(text.empty() ? "" : separator).append(word);
    return text;
}

/// `text` with `escape` before each of `specials`.
std::string escaped(std::string_view text, std::string_view specials, std::string_view escape = "\\") {
    std::string result;
    for (const char c : text)
        result.append(specials.find(c) == std::string_view::npos ? "" : escape).push_back(c);
    return result;
}

std::string roff(std::string_view text) {
    std::string result = text.starts_with('.') ? "\\&" : "";
    for (const char c : text) {
        switch (c) {
        case '\\': result += "\\e"; break;
        case '-': result += "\\-"; break;
        case '\'': result += "\\(aq"; break;
        default: result += c;
        }
    }
    return result;
}

void write_man_options(Output& out, const std::vector<Option>& options) {
    for (const Option& option : options) {
        out.write(".TP\n\\fB" + roff(joined(split(option.name, ","), ", ")) + "\\fR");
        if (!is_operand(option) && takes_value(option)) {
            out.write(" \\fI" +
                      roff(option.choices.empty() ? option.value_name : joined(option.choices, "|")) +
                      "\\fR");
        }
        out.write("\n" + roff(option.help) + ".\n");
    }
}

void write_man(Output& out, const Manual& manual) {
    out.write(R"(.TH WALKBAKE 1 "" "walkbake )" WALKBAKE_VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
walkbake \- walkability grids, paths and level checks from 2D art
.SH SYNOPSIS
.B walkbake
.I COMMAND MAP...
.RI [ options ]
.br
.B walkbake
.BR \-\-help " | " \-\-version " | " \-\-generate
.IR man | bash | zsh
.SH DESCRIPTION
walkbake turns painted level art into collision masks, walkability grids and optimal paths, replays
movement to the pixel, and fails a build when the art breaks the level.
.PP
A MAP is one or more image layers or .npy arrays; a level or world file; a Tiled, LDtk, Godot or
RPG Maker map or project; a ROS or Moving AI map; a baked .wbk; or a folder of maps.
Standard output is a JSON report, and standard error is for people.
An output file appears whole or not at all.
.SH COMMANDS
)");
    for (const Page& page : manual.pages) {
        out.write(".SS walkbake " + page.command.name + "\n" + roff(page.command.summary) + ".\n");
        out.write(".PP\n.RS 4\n.EX\n");
        for (const std::string& example : page.command.examples)
            out.write(roff(example) + "\n");
        out.write(".EE\n.RE\n");
        write_man_options(out, page.options);
    }
    out.write(".SH OPTIONS OF EVERY COMMAND\n");
    write_man_options(out, manual.common);
    out.write(R"(.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
A negative verdict: no path, a failed expectation or a failed check.
.TP
.B 2
Bad usage or input, or no memory or disk space left.
.SH SEE ALSO
The manual, installed in share/doc/walkbake.
)");
}

void write_bash_case(Output& out, const std::string& command, const std::vector<Option>& options) {
    std::vector<std::string_view> names;
    out.write("    " + command + ")\n        case $previous in\n");
    for (const Option& option : options) {
        if (is_operand(option)) continue;
        const std::vector<std::string_view> spellings = split(option.name, ",");
        names.insert(names.end(), spellings.begin(), spellings.end());
        if (!takes_value(option) || option.implied || (option.choices.empty() && takes_path(option)))
            continue;
        out.write(fmt::format("        {}) _walkbake_offer '{}'; return ;;\n", joined(spellings, "|"),
                              joined(option.choices, " ")));
    }
    out.write("        esac\n        options='" + joined(names, " ") + "' ;;\n");
}

void write_bash(Output& out, const Manual& manual) {
    std::string commands;
    for (const Page& page : manual.pages)
        commands += page.command.name + " ";
    out.write(R"(# bash completion for walkbake

# Offers these words and no file names.
_walkbake_offer() {
    COMPREPLY=($(compgen -W "$1" -- "$current"))
    compopt +o default 2>/dev/null
}

_walkbake() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} options=
    COMPREPLY=()
    # bash splits --option=value at the equals sign.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD-2]}
    fi
    if ((COMP_CWORD == 1)); then
        _walkbake_offer ')" +
              commands + R"(--help --version'
        return
    fi
    case ${COMP_WORDS[1]} in
)");
    for (const Page& page : manual.pages)
        write_bash_case(out, page.command.name, with_common(page, manual));
    out.write(R"(    esac
    if [[ $current == -* ]]; then _walkbake_offer "$options"; fi
}

complete -o default -F _walkbake walkbake
)");
}

std::string single_quoted(std::string_view text) {
    return "'" + escaped(text, "'", "'\\'") + "'";
}

void write_zsh_option(Output& out, const Option& option) {
    const std::string repeat = option.is_repeatable ? "*" : "";
    if (is_operand(option)) {
        out.write(" \\\n      " + single_quoted(repeat + ":" + option.name + ":_files"));
        return;
    }
    std::string tail = "[" + escaped(option.help, "[]:\\") + "]";
    if (option.implied) tail += ":";
    if (!option.choices.empty()) {
        tail += ":value:(" + escaped(joined(option.choices, " "), ":") + ")";
    } else if (takes_value(option)) {
        tail += ":" + escaped(option.value_name, ":") + (takes_path(option) ? ":_files" : ": ");
    }
    for (const std::string_view name : split(option.name, ",")) {
        const std::string_view joint = !takes_value(option) ? "" : name.starts_with("--") ? "=" : "+";
        out.write(" \\\n      " + single_quoted(fmt::format("{}{}{}{}", repeat, name, joint, tail)));
    }
}

void write_zsh(Output& out, const Manual& manual) {
    out.write("#compdef walkbake\n\nif (( CURRENT == 2 )); then\n  local -a commands=(\n");
    for (const Page& page : manual.pages)
        out.write("    " + single_quoted(page.command.name + ":" + page.command.summary) + "\n");
    out.write("  )\n  _describe command commands\n  return\nfi\n\n"
              "shift words\n(( CURRENT-- ))\ncase $words[1] in\n");
    for (const Page& page : manual.pages) {
        out.write("  " + page.command.name + ")\n    _arguments -S");
        for (const Option& option : with_common(page, manual))
            write_zsh_option(out, option);
        out.write(" ;;\n");
    }
    out.write("esac\n");
}

}  // namespace

void write_manual(Output& out, std::string_view kind) {
    if (kind == "man") return write_man(out, gather());
    if (kind == "bash") return write_bash(out, gather());
    if (kind == "zsh") return write_zsh(out, gather());
    const std::vector<std::string> kinds{"man", "bash", "zsh"};
    throw Error({"--generate"}, "unknown kind " + quote(kind), suggest(kind, kinds));
}

}  // namespace walkbake::cli
