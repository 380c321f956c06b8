// Doors whose destination is part of a longer text.
#include "../vocabulary.hpp"
#include "doors.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include <set>

namespace walkbake::init {
namespace {

/// The values of one field that one pattern of `parse` reads, up to their tails.
struct TextForm {
    /// The first pattern that fits is taken, and one without a tail fits them all, so it must be last.
    std::set<std::string, std::greater<>> tails;
    std::vector<Door> doors;
};

/// By field and pattern.
using TextForms = std::map<std::pair<std::string, std::string>, TextForm>;

/// Adds a form for each word of the field's value that names a map, and that a place may follow.
void add_forms(const LinkTrial& trial, const Door& door, const Property& field, TextForms& forms) {
    const std::string_view text = trim(field.value);
    if (text.find_first_of("*?{}\n") != text.npos || text.size() > Pattern::max_bytes / 2) return;
    std::vector<std::string_view> words = split(text, " \t,;:|#@=()[]\"'");
    std::erase(words, std::string_view());
    // What stands between that word and the one before. Past the last word, it is the rest of the text.
    const auto before = [&](std::size_t i) {
        return std::string(words[i - 1].data() + words[i - 1].size(),
                           i < words.size() ? words[i].data() : text.data() + text.size());
    };
    for (std::size_t i = 0; i + 1 < words.size(); ++i) {
        if (!trial.map_named(words[i])) continue;
        const bool is_position =
            i + 2 < words.size() && parse_number(words[i + 1]) && parse_number(words[i + 2]);
        const std::string place = is_position ? "{x}" + before(i + 2) + "{y}" : "{point}";
        const std::size_t next = i + (is_position ? 3 : 2);
        const std::string lead(text.data(), words[i].data());
        TextForm& form = forms[{pattern_for_numbered(field.name),
                                fmt::format("{}{{map}}{}{}", lead, before(i + 1), place)}];
        form.tails.insert(before(next) + (next < words.size() ? "*" : ""));
        if (form.doors.empty() || form.doors.back().object != door.object) form.doors.push_back(door);
    }
}

}  // namespace

std::optional<LinkProposal> link_by_text(const LinkTrial& trial, const DoorKind& kind) {
    TextForms forms;
    for (const Door& door : kind.doors) {
        const Traits& traits = door.object->traits;
        for (const Property& field : traits.properties)
            add_forms(trial, door, field, forms);
        add_forms(trial, door, {"name", traits.name}, forms);
        add_forms(trial, door, {"type", traits.type}, forms);
    }
    LinkProposal best;
    std::set<const MapObject*> all;
    std::size_t taken = 0;
    for (const auto& [key, form] : forms) {
        const auto& [field, pattern] = key;
        const bool is_position = pattern.ends_with("{y}");
        const std::string names =
            fmt::format("{} {} {}", kind.label, field, pattern.substr(0, pattern.find('{')));
        if (!is_position && !means_passage(names) && !means_destination(field)) continue;
        std::vector<std::string> patterns;
        for (const std::string& tail : form.tails)
            patterns.push_back(quote(pattern + tail));
        LinkProposal link{is_position ? R"("{map}:{x},{y}")" : R"("{map}:{point}")", ""};
        if (is_position) link.units = PointUnits::pixels;
        link.objects = fmt::format(R"({}, "parse": {{{}: [{}]}})", pick_keys_of({kind.test()}), quote(field),
                                   fmt::join(patterns, ", "));
        link.resolved = trial.resolve(link, form.doors).size();
        link.reason = fmt::format("{} objects, the text of {} names a map and a place in it.",
                                  quote(kind.label), quote(field));
        if (link.resolved > 0)
            for (const Door& door : form.doors)
                all.insert(door.object);
        if (link.resolved <= best.resolved) continue;
        best = link;
        taken = form.doors.size();
    }
    if (all.size() > taken)
        best.guess = fmt::format(
            R"(in {} more of the {} objects another text names a place; add it to "parse" if those are doors too)",
            all.size() - taken, quote(kind.label));
    return best.resolved > 0 ? std::optional(best) : std::nullopt;
}

}  // namespace walkbake::init
