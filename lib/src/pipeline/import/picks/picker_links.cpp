#include "footprint.hpp"
#include "picker.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

void aim_at(LinkSpec& link, TargetPick target) {
    link.to = {to_string(target.pick), target.pick.place, link.units};
    link.to_pick = std::make_shared<const TargetPick>(std::move(target));
}

}  // namespace

LinkSpec written_link(const LinkEntry& entry) {
    LinkSpec link = entry.link;
    if (const auto* pick = std::get_if<Pick>(&entry.to)) {
        aim_at(link, {*pick});
    } else {
        link.to = std::get<Mention>(entry.to);
    }
    for (const Reference& need : entry.needs) {
        if (const auto* pick = std::get_if<Pick>(&need)) {
            throw Error(pick->place, R"(only a link from "objects" can need a pick)",
                        R"(name a point, or write "MAP:POINT")");
        }
        link.needs.push_back(std::get<Mention>(need));
    }
    return link;
}

void Picker::add_written_link(const LinkEntry& entry) {
    LinkSpec& link = scene_.links.emplace_back(written_link(entry));
    if (auto* area = std::get_if<Area>(&link.from)) {
        const Rect rect = written_rect(std::get<Rect>(*area), link.units, scene_, link.place);
        *area = rect;
        link.at = rect.corner() + Point{rect.w / 2, rect.h / 2};
    }
}

void Picker::add_link(const LinkEntry& entry, const Found& found) {
    const MapObject& object = *found.object;
    LinkSpec link = entry.link;
    link.name = link.name.empty() ? object.traits.name : fill_in(link.name, found.match).texts.front();
    link.at = anchor_of(object.figure) + entry.objects->offset;
    link.from = link.anywhere ? Rect::at(link.at, {1, 1}) : area_or_point(object, *entry.objects);
    link.place = object.place;
    for (const Reference& need : entry.needs) {
        for (std::string& key : keys_for(need, found, link.units, "link " + quote(describe(object))))
            link.needs.push_back({std::move(key), object.place, link.units});
    }

    // A destination that cannot be filled in keeps its placeholder, so that `check` reports the link.
    if (const auto* pick = std::get_if<Pick>(&entry.to)) {
        TargetPick target = fill_in(*pick, found.match);
        if (!target.complete && pick->optional) return;
        aim_at(link, std::move(target));
        scene_.links.push_back(std::move(link));
        return;
    }
    for (const std::string& place : fill_in(std::get<Mention>(entry.to).text, found.match).texts) {
        link.to = {place, object.place, link.units};
        scene_.links.push_back(link);
    }
}

void Picker::add_links(std::span<const LinkEntry> entries) {
    std::vector<bool> matched(entries.size());
    for (const MapObject& object : objects_) {
        bool taken = false;
        std::optional<std::string> misfit;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (!entries[i].objects) continue;
            const std::vector<Match> matches = matches_of(*entries[i].objects, object);
            matched[i] = matched[i] || !matches.empty();
            if (taken) continue;
            if (!misfit) misfit = misfit_in(*entries[i].objects, object);
            for (const Match& match : matches)
                add_link(entries[i], {&object, match});
            taken = !matches.empty();
        }
        if (misfit && !taken) {
            session_.warn(object.place, fmt::format(R"({} is no link, since no pattern of "parse" covers {})",
                                                    describe(object), quote(*misfit)));
        }
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (entries[i].objects) {
            count(*entries[i].objects, matched[i], "this link");
        } else {
            add_written_link(entries[i]);
        }
    }
}

}  // namespace walkbake
