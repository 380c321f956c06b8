#include "wording.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <map>

namespace walkbake {
namespace report {
namespace {

/// `text` without the characters that XML has no way to write: controls, U+FFFE and U+FFFF.
std::string fit_for_xml(std::string_view text) {
    std::string fit = without_controls(text);
    for (const std::string_view barred : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
        for (std::size_t at = 0; (at = fit.find(barred, at)) != fit.npos;)
            fit.replace(at, barred.size(), "\uFFFD");
    return fit;
}

void set(pugi::xml_node node, const char* attribute, std::string_view text) {
    node.append_attribute(attribute) = fit_for_xml(text).c_str();
}

/// Also escapes `>` inside attributes. XML allows it there, but scripts that look for a tag's end do not.
class TagSafeWriter final : public pugi::xml_writer {
public:
    explicit TagSafeWriter(Output& out) : out_(out) {}

    void write(const void* data, std::size_t size) override {
        for (const char& letter : std::string_view(static_cast<const char*>(data), size)) {
            if (in_tag_ && letter == '"') in_value_ = !in_value_;
            if (!in_value_ && (letter == '<' || letter == '>')) in_tag_ = letter == '<';
            out_.write(in_value_ && letter == '>' ? "&gt;" : std::string_view(&letter, 1));
        }
    }

private:
    Output& out_;
    bool in_tag_ = false;
    bool in_value_ = false;
};

struct CaseCounts {
    int tests = 0;
    int failures = 0;
    int errors = 0;

    void write_to(pugi::xml_node node) const {
        node.append_attribute("tests") = tests;
        node.append_attribute("failures") = failures;
        node.append_attribute("errors") = errors;
    }
};

/// The cases of one map.
class Suite {
public:
    Suite(pugi::xml_node parent, const CheckReport& report, const CheckResult& map)
        : node_(parent.append_child("testsuite")), report_(report), map_(map) {
        for (const Error& error : map.errors)
            add(error);
        for (const Finding& finding : map.findings)
            add(finding);
        for (const std::string& rule : map.checked) {
            const auto is_of_rule = [&](const Finding& finding) { return finding.rule == rule; };
            if (std::none_of(map.findings.begin(), map.findings.end(), is_of_rule)) add_case(rule, map.file);
        }
        if (counts_.tests == 0) add_case("input", map.file);
        set(node_, "name", title_of(map));
        counts_.write_to(node_);
    }

    [[nodiscard]] CaseCounts counts() const { return counts_; }

private:
    pugi::xml_node add_case(std::string name, const std::string& file) {
        ++counts_.tests;
        if (const int use = ++uses_[name]; use > 1) name += fmt::format(" ({})", use);
        const pugi::xml_node test = node_.append_child("testcase");
        set(test, "classname", title_of(map_));
        set(test, "name", name);
        set(test, "file", file);
        return test;
    }

    static void describe(pugi::xml_node fault, std::string_view type, std::string_view message,
                         std::string_view text) {
        set(fault, "type", type);
        set(fault, "message", message);
        fault.text() = fit_for_xml(text).c_str();
    }

    void add(const Error& error) {
        ++counts_.errors;
        const Place place = place_of(map_, error);
        describe(add_case("input", place.file).append_child("error"), "input", error.problem(),
                 prefix_of(place) + message_of(error));
    }

    void add(const Finding& finding) {
        const std::string about = finding.subject.empty()
                                      ? fmt::format("at ({}, {})", finding.at.x, finding.at.y)
                                      : finding.subject;
        pugi::xml_node test =
            add_case(fmt::format("{}: {}, {}", finding.rule, finding.body, about), finding.place.file);
        const std::string line = prefix_of(finding.place) + severity_of(finding) + ": " + finding.message;
        std::string output;
        if (report_.fails(finding)) {
            ++counts_.failures;
            describe(test.append_child("failure"), finding.rule, finding.message, line);
        } else {
            output = fit_for_xml(line) + "\n";
        }
        // GitLab and Jenkins show a picture that is named in this way.
        if (const auto picture = finding.detail<std::string>("picture"))
            output += fmt::format("[[ATTACHMENT|{}]]\n", fit_for_xml(*picture));
        if (!output.empty()) test.append_child("system-out").text() = output.c_str();
    }

    pugi::xml_node node_;
    const CheckReport& report_;
    const CheckResult& map_;
    CaseCounts counts_;
    std::map<std::string, int> uses_;  ///< Of each name. GitLab drops a case that repeats one.
};

}  // namespace
}  // namespace report

void write_junit(Output& out, const CheckReport& report) {
    pugi::xml_document document;
    const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    report::set(declaration, "version", "1.0");
    report::set(declaration, "encoding", "UTF-8");
    const pugi::xml_node suites = document.append_child("testsuites");
    report::set(suites, "name", "walkbake");
    report::CaseCounts all;
    for (const CheckResult& map : report.maps) {
        const report::CaseCounts counts = report::Suite(suites, report, map).counts();
        all.tests += counts.tests;
        all.failures += counts.failures;
        all.errors += counts.errors;
    }
    all.write_to(suites);
    report::TagSafeWriter writer(out);
    document.save(writer, "  ");
}

}  // namespace walkbake
