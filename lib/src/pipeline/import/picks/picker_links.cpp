#include "footprint.hpp"
#include "picker.hpp"

#include <walkbake/import/world_source.hpp>
#include <walkbake/io/strings.hpp>

#include <utility>

namespace walkbake {
namespace {

void aim_at(LinkSpec& link, TargetPick target) {
    link.to = {to_string(target.pick), target.pick.place, link.units};
    link.to_pick = std::make_shared<const TargetPick>(std::move(target));
}

/// How many links the objects give, without making any.
std::size_t count_links(std::span<const MapObject> objects, std::span<const LinkEntry> entries) {
    std::size_t count = 0;
    for (const MapObject& object : objects) {
        for (const LinkEntry& entry : entries) {
            if (!entry.objects) continue;
            const std::vector<Match> matches = matches_of_object(*entry.objects, object);
            const auto* place = std::get_if<Mention>(&entry.to);
            for (const Match& match : matches)
                count += (place ? fill_in(place->text, match).texts.size() : 1) * (entry.link.both ? 2 : 1);
            if (!matches.empty()) break;
        }
        if (count > limits::world_links) break;
    }
    return count;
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

LinkSpec Picker::link_from(const LinkEntry& entry, const Found& found) {
    const MapObject& object = *found.object;
    LinkSpec link = entry.link;
    link.name = link.name.empty() ? object.traits.name : fill_in(link.name, found.match).texts.front();
    link.at = anchor_of(object.figure) + entry.objects->offset;
    link.from =
        link.anywhere || object.node ? Rect::at(link.at, {1, 1}) : area_or_box(object, *entry.objects);
    if (object.node) start_at_node(link, entry, object);
    link.place = object.place;
    return link;
}

void Picker::add_link(const LinkEntry& entry, const Found& found) {
    const MapObject& object = *found.object;
    LinkSpec link = link_from(entry, found);
    for (const Reference& need : entry.needs) {
        for (Mention& key : keys_for(need, found, link.units, "link " + quote(describe(object))))
            link.needs.push_back(std::move(key));
    }

    // A destination that cannot be filled in keeps its placeholder, so that `check` reports the link.
    if (const auto* pick = std::get_if<Pick>(&entry.to)) {
        TargetPick target = target_of(*pick, found.match);
        if (!target.complete && pick->optional) return;
        aim_at(link, std::move(target));
        note_field_lines(link, *pick, object);
        scene_.links.push_back(std::move(link));
        return;
    }
    if (object.node) {
        lead_node_to(link, std::get<Mention>(entry.to), found);
        return scene_.links.push_back(std::move(link));
    }
    const std::string& to = std::get<Mention>(entry.to).text;
    for (const std::string& place : fill_in(to, found.match).texts) {
        link.to = {place, object.place, link.units, frame_for(to, object)};
        scene_.links.push_back(link);
    }
}

void Picker::add_links_of(const MapObject& object, std::span<const LinkEntry> entries,
                          std::vector<bool>& matched) {
    bool is_taken = false;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!entries[i].objects) continue;
        const std::vector<Match> matches = matches_of_object(*entries[i].objects, object);
        if (matches.empty()) continue;
        matched[i] = true;
        if (std::exchange(is_taken, true)) continue;
        for (const Match& match : matches)
            add_link(entries[i], {&object, match});
    }
    if (is_taken) return;

    // A door whose text is misspelt is a broken link, and not just no link.
    for (const LinkEntry& entry : entries) {
        if (!entry.objects || entry.objects->of_tiles != object.is_tile_group) continue;
        const std::optional<std::string> text = misfit_in(*entry.objects, object);
        if (!text) continue;
        LinkSpec link = link_from(entry, {&object, {&object, entry.objects->inherits}});
        link.to = {*text, object.place, link.units};
        link.is_unread = true;
        scene_.links.push_back(std::move(link));
        return;
    }
}

void Picker::add_links(std::span<const LinkEntry> entries) {
    // Counting takes a second pass, which pays only where the links could fill the memory.
    constexpr std::size_t few_links = 1 << 15;
    bool is_counted = false;
    std::vector<bool> matched(entries.size());
    for (const MapObject& object : objects_) {
        add_links_of(object, entries, matched);
        if (scene_.links.size() > few_links && !std::exchange(is_counted, true))
            require_link_count(count_links(objects_, entries), {scene_.file});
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
