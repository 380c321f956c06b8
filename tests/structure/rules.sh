#!/usr/bin/env bash
# usage: rules.sh TREE
# Prints a line for each place where that tree breaks the rules of docs/architecture.md.
set -euo pipefail
cd "$1"

modules="core collide space grid path move store map play capi"
modules+=" platform io image scene import world draw query export replay check init report"
system='sys/.*|unistd|fcntl|dirent|poll|sched|pthread|signal|malloc|dlfcn|iconv|spawn|windows|shellapi|shlwapi|io|direct|process'

find lib tools tests samples -name node_modules -prune -o -name '*.[ch]pp' -print -o -name '*.cc' -print | sort |
    awk -v modules="$modules" -v system_headers="^($system)[.]h$" '
    # The public header of a level lies in a folder of that name.
    function named(folder) { return folder == "level" ? "world" : folder }
    function module_of(path, parts) {
        split(path, parts, "/")
        if (path !~ /^lib\/(src|include|internal)\/[^\/]+\/[^\/]+\//) return ""
        return named(parts[4])
    }
    function resolved(from, name, path) {
        path = from
        sub(/[^\/]*$/, name, path)
        while (sub(/[^\/.]+\/[.][.]\//, "", path)) {}
        return path
    }
    function tell(problem) { print file ":" number ": " problem }

    function check_quoted(name, target) {
        target = resolved(file, name)
        if (file ~ /^lib\// && (!(target in known) || module_of(target) != module))
            tell(name " is private to another module")
        if (file ~ /^tools\/walkbake\// && name ~ /^([.][.]\/)*(lib|runtime|pipeline)\//)
            tell(name " is private to the library")
    }
    function check_angled(name, parts) {
        if ((name ~ system_headers || name ~ /^(filesystem|fstream)$/) && module != "platform") tell(name " is a system header, for platform alone")
        if (split(name, parts, "/") < 3 || parts[1] != "walkbake") return
        if (module != "" && rank[named(parts[2])] > rank[module]) tell(module " may not use " parts[2])
        if (file ~ /^lib\/include\// && ("lib/internal/" name) in known)
            tell("a public header includes the internal " name)
    }

    { known[$0] = 1; files[NR] = $0 }
    END {
        count = split(modules, names, " ")
        for (i = 1; i <= count; ++i) rank[names[i]] = i
        for (i = 1; i <= NR; ++i) {
            file = files[i]
            module = module_of(file)
            number = 1
            has_ranges = 0
            if (module != "" && !(module in rank)) tell(module " is not one of the modules")
            for (; (getline line <file) > 0; ++number) {
                if (line ~ /^using namespace /) tell("a using-directive at namespace scope")
                if (line ~ /<fmt\/ranges[.]h>/) has_ranges = 1
                if (line ~ /fmt::join/ && !has_ranges) tell("fmt::join needs <fmt/ranges.h> from fmt 11 on")
                if (line !~ /^# *include/ || file !~ /^(lib|tools\/walkbake)\//) continue
                split(line, words, /["<>]/)
                if (line ~ /^# *include *"/) check_quoted(words[2]); else check_angled(words[2])
            }
            close(file)
        }
    }'
