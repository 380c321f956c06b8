"""usage: sarif.py SCHEMA REPORT...: each report obeys the official schema, and has what GitHub needs."""

import json
import re
import sys
from urllib.parse import quote, unquote

import jsonschema


def texts_in(value):
    if isinstance(value, dict):
        for key, item in value.items():
            if key != "properties":
                yield from [item] if key == "text" else texts_in(item)
    elif isinstance(value, list):
        for item in value:
            yield from texts_in(item)


schema, *reports = (json.load(open(path, encoding="utf-8")) for path in sys.argv[1:])
for report in reports:
    jsonschema.validate(report, schema)
    (run,) = report["runs"]
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    for rule in rules.values():
        assert all(0 < len(rule[key]["text"]) <= 1024 for key in ("shortDescription", "fullDescription", "help")), rule
    assert run["results"] or not run["invocations"][0]["executionSuccessful"], "nothing was tested"
    hashes = [result["partialFingerprints"]["primaryLocationLineHash"] for result in run["results"]]
    assert len(set(hashes)) == len(hashes), hashes
    for result in run["results"]:
        assert result["ruleId"] in rules
        location = result["locations"][0]["physicalLocation"]
        uri = location["artifactLocation"]["uri"]
        assert uri == quote(unquote(uri)) and not uri.startswith("./"), uri
        open(unquote(uri), "rb").close()
        assert location["region"]["startLine"] >= 1
    for text in texts_in(report):
        assert not re.search(r"[{}]", text.replace("{{", "").replace("}}", "")), text
