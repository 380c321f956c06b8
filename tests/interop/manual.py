"""Checks the README and docs/ against the real program. Works in the current folder."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema

source = Path(sys.argv[1])
pages = [source / "README.md", *sorted((source / "docs").glob("*.md"))]
schemas = {path.name.split(".")[0]: json.loads(path.read_text()) for path in (source / "docs/schemas").iterdir()}
unused = set(schemas)
problems = []


def validate(name, document, origin):
    unused.discard(name)
    store = {f"{other}.schema.json": schema for other, schema in schemas.items()}
    resolver = jsonschema.RefResolver("", schemas[name], store)
    validator = jsonschema.Draft202012Validator(schemas[name], resolver=resolver)
    error = jsonschema.exceptions.best_match(validator.iter_errors(document))
    if error:
        problems.append(f"{origin}: against the {name} schema, at {list(error.absolute_path)}: {error.message[:200]}")


def without_leniencies(text):
    for noise in (r"//[^\n]*|/\*.*?\*/", r",(?=\s*[\]}])"):
        text = re.sub(r'("(?:\\.|[^"\\])*")|' + noise, lambda match: match[1] or "", text, flags=re.S)
    return text


def commands_of(text):
    """Each command to run, the lines that the page shows it printing, and the name of its report."""
    for kind, block in re.findall(r"^```(sh|console)\n(.*?)^```", text, re.S | re.M):
        block = block.replace("\\\n", "")
        entries = block.splitlines() if kind == "sh" else re.split(r"^\$ ", block, flags=re.M)[1:]
        for command, *shown in (entry.splitlines() for entry in entries if entry):
            if kind == "console":  # It shows a whole session, as a terminal does.
                yield f"NO_COLOR=1 script -qec {shlex.quote(command)} /dev/null", shown, None
            elif re.search(r"(^|\| )walkbake ", command):
                name = re.search(r"walkbake (\S+)[^|]*$", command)
                yield command, shown, name and name[1]


def run_commands(page, folder):
    for command, shown, report in commands_of(page.read_text()):
        origin = f"{page.name}: {command}"
        print(origin)
        result = subprocess.run(command, shell=True, cwd=folder, capture_output=True, text=True, input="")
        if result.returncode not in (0, 1):
            problems.append(f"{origin}: exit {result.returncode}: {result.stderr or result.stdout}")
        printed = "".join((result.stderr + result.stdout).split())
        for part in re.split(r"…|\.\.\.|\n", "\n".join(shown)):
            if "".join(part.split()) not in printed:
                problems.append(f"{origin}: does not print {part}")
        if report in schemas and "--help" not in command:
            for line in result.stdout.splitlines():
                validate(report, json.loads(line), origin)


def check_links(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / (target or page.name)
        headings = re.findall(r"^#+ (.*)", path.read_text(), re.M) if anchor and path.exists() else []
        anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
        if not path.exists() or (anchor and anchor not in anchors):
            problems.append(f"{page.relative_to(source)}: the link to {target}#{anchor} leads nowhere")


def check_files(folder):
    for name in ("level", "world", "trace", "outlines", "baseline", "record"):
        for path in folder.rglob(f"*{name}.json"):
            if name in schemas and path.name.split(".")[-2] == name:
                validate(name, json.loads(without_leniencies(path.read_text())), path)
    for path in folder.rglob("*.json"):
        if re.match(r'{"schema":1,"cell".*"grid":', path.read_text(), re.S):
            validate("grid", json.loads(path.read_text()), path)


os.environ.pop("GITHUB_ACTIONS", None)
for page in pages:
    folder = Path(page.stem)
    for part in ("samples", "docs"):
        shutil.copytree(source / part, folder / part)
    run_commands(page, folder)
    check_links(page)
    check_files(folder)
for pattern in ("CHANGELOG.md", "tests/README.md", "tools/README.md", "samples/*/README.md", "lib/**/README.md"):
    for page in source.glob(pattern):
        check_links(page)
problems += [f"nothing in the manual was held against the {name} schema" for name in sorted(unused)]
sys.exit("\n".join(dict.fromkeys(problems)) or None)
