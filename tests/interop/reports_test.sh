#!/usr/bin/env bash
# The manual's CI recipe runs as written, and real parsers read the reports with a point's name as plain text.
# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"

export PATH=$WALKBAKE_BUILD:$PATH GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=$work/summary.md
cp -r "$WALKBAKE_SOURCE/samples/dungeon" dungeon
cp -r "$WALKBAKE_SOURCE/samples/broken" levels
sed -i 's/"exit"/"]]><a \& \\"b\\">\\u0001\\uffff"/' levels/broken.level.json

walkbake check levels --markdown summary.md --junit findings/junit.xml --pictures findings --html 'findings/{name}.html' \
    >report.json 2>stderr || expect "the check fails" "$?" 1
expect "annotations" "$(grep -c '^::\(error\|warning\) file=levels/broken.level.json,line=' stderr)" 4
expect "rows in the summary" "$(grep -c '^| [0-9]' summary.md)" 4
expect "pictures and a page" "$(find findings -name '*.png' -o -name '*.html' | wc -l)" 6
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

workflow=$(recipe ci.md '## GitHub Actions')
DEPTH=$(sed -n 's/ *fetch-depth: //p' <<<"$workflow")

# Runs the workflow's commands as GitHub would, and prints the job's exit code.
run_job() {
    local status=0 step
    while read -r step; do
        if [[ $step == *' if: failure()' ]]; then ((status != 0)) || continue; else ((status == 0)) || continue; fi
        bash -e -c "${step% if: failure()}" >>stdout 2>>stderr || status=$?
    done < <(sed -z 's/\n *if: / if: /g' <<<"$workflow" | sed -n 's/^ *- run: //p')
    echo "$status"
}

pull_request "sed -i 's/name=\"spawn\" x=\"160\"/name=\"spawn\" x=\"192\"/' levels/maps/village.tmx"
expect "a harmless change beside an old fault" "$(run_job)" 0
expect "its note" "$(grep -c '^::notice file=levels/maps/village.tmx,line=37,title=walkbake point' stderr)" 1

pull_request "sed -i s/inn:hall/in:hall/ levels/maps/village.tmx"
expect "a change that breaks a door" "$(run_job)" 1
expect "its error" "$(grep -o '^::error [^:]*' stderr)" "::error file=levels/maps/village.tmx,line=40,title=walkbake link"
expect "its summary" "$(head -n 1 "$GITHUB_STEP_SUMMARY")" "## walkbake: failed"
[[ -f findings/village.diff.png ]] || fail "there is no picture of the change"
