#!/usr/bin/env bash
# The manual's CI recipes run as written, and real parsers read the reports with a point's name as plain text.
# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"

export PATH=$WALKBAKE_BUILD:$PATH GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=$work/summary.md
cp -r "$WALKBAKE_SOURCE/samples/dungeon" dungeon
cp -r "$WALKBAKE_SOURCE/samples/broken" levels
sed -i 's/"exit"/"]]><a \& \\"b\\">\\u0001\\uffff"/' levels/broken.level.json

# run_recipe HEADING
run_recipe() {
    local command
    while read -r command; do
        bash -c "$command" >report.json 2>>stderr || expect "$command fails" "$?" 1
    done < <(recipe ci.md "$1" | grep -o 'walkbake check .*')
}

run_recipe '## GitHub Actions'
expect "annotations" "$(grep -c '^::\(error\|warning\) file=levels/broken.level.json,line=' stderr)" 4
expect "rows in the summary" "$(grep -c '^| [0-9]' summary.md)" 4
expect "pictures and a page" "$(find findings -name '*.png' -o -name '*.html' | wc -l)" 6

run_recipe '## GitLab'
/usr/bin/python3 - <<'END'
import os
import re
from xml.etree import ElementTree

suites = ElementTree.parse("findings/junit.xml").getroot()
failures = [failure.get("message") for failure in suites.iter("failure")]
assert len(failures) == int(suites.get("failures")) == 3, failures
assert len(list(suites.iter("testcase"))) == int(suites.get("tests"))
assert failures[1].startswith('hero cannot reach ]]><a & "b"> \ufffd: the gap'), failures
pictures = re.findall(r"\[\[ATTACHMENT\|(.*)]]", "".join(out.text for out in suites.iter("system-out")))
assert len(pictures) == 4 and all(map(os.path.exists, pictures)), pictures
END

# The step for pull requests, in a checkout whose base is sound and whose change breaks the level.
export GIT_{AUTHOR,COMMITTER}_{NAME=test,EMAIL=test@example.com} GITHUB_BASE_REF=main
quietly git init -b main origin
cp -r dungeon origin/levels
quietly git -C origin add .
quietly git -C origin commit -m base
quietly git clone "file://$work/origin" change
cd change
cp "$WALKBAKE_SOURCE"/samples/broken/*.png levels
step=$(recipe ci.md '## What a pull request changed')
expect "when diff runs" "$(head -n 1 <<<"$step")" "- if: github.event_name == 'pull_request'"
bash -e -c "$(tail -n +3 <<<"$step")" >report.json 2>stderr || status=$?
expect "diff of the broken change" "${status:-0} $(tail -n 1 report.json | field 'it["ok"]')" "1 False"
