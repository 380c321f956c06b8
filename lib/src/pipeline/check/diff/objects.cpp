// The points, links and gates of two revisions, and which are the same.
#include "../shapes.hpp"
#include "revisions.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <map>

namespace walkbake::check {
namespace {

/// Pairs the things of two revisions in rounds, from the surest likeness to the loosest.
class Partners {
public:
    Partners(std::size_t old_count, std::size_t new_count) : is_paired_(old_count), partners_(new_count) {}

    /// Pairs, in order, those still single for which `key(revision, index)` is the same and not empty.
    template <class Key>
    void pair_by(Key key) {
        std::multimap<std::string, std::size_t> single;
        for (std::size_t old = 0; old < is_paired_.size(); ++old)
            if (!is_paired_[old]) single.emplace(key(earlier, old), old);
        single.erase("");
        for (std::size_t now = 0; now < partners_.size(); ++now) {
            const std::string own = partners_[now] ? "" : key(later, now);
            const auto found = single.lower_bound(own);
            if (found == single.end() || found->first != own) continue;
            partners_[now] = found->second;
            is_paired_[found->second] = true;
            single.erase(found);
        }
    }

    [[nodiscard]] bool went(std::size_t old) const { return !is_paired_[old]; }
    [[nodiscard]] std::optional<std::size_t> partner_of(std::size_t now) const { return partners_[now]; }

private:
    std::vector<bool> is_paired_;
    std::vector<std::optional<std::size_t>> partners_;
};

class ObjectDiff {
public:
    ObjectDiff(Diff& diff, Revisions& revisions) : diff_(diff), revisions_(revisions) {}

    void compare_points() {
        const auto point = [&](Revision revision, std::size_t i) -> const WorldPoint& {
            return revisions_.map(revision).points[i];
        };
        const auto name = [&](Revision revision, std::size_t i) {
            return std::string(revisions_.worlds[revision]->own_name(point(revision, i)));
        };
        const std::array counts{revisions_.map(earlier).points.size(), revisions_.map(later).points.size()};
        Partners partners(counts[earlier], counts[later]);
        partners.pair_by([&](Revision r, std::size_t i) { return where(r, point(r, i).at) + name(r, i); });
        partners.pair_by([&](Revision r, std::size_t i) { return ":" + name(r, i); });
        // A goal may be renamed together with its rule.
        partners.pair_by([&](Revision r, std::size_t i) {
            return revisions_.watches[r]->has_goal(point(r, i)) ? where(r, point(r, i).at) : "";
        });
        for (std::size_t old = 0; old < counts[earlier]; ++old)
            if (partners.went(old))
                add(diff_.points, "point", "went", name(earlier, old), moved(earlier, point(earlier, old).at),
                    {}, "is gone");
        for (std::size_t now = 0; now < counts[later]; ++now) {
            const WorldPoint& own = point(later, now);
            const auto old = partners.partner_of(now);
            if (!old) {
                add(diff_.points, "point", "came", name(later, now), own.at, own.place, "is new");
                continue;
            }
            const Point was = point(earlier, *old).at;
            if (!revisions_.is_selective() || revisions_.watches[later]->uses(own))
                revisions_.points.push_back(
                    {name(later, now),
                     {revisions_.map(earlier).lattice.bit_at(was), revisions_.map().lattice.bit_at(own.at)},
                     revisions_.is_selective()});
            const bool is_renamed = name(earlier, *old) != name(later, now);
            if (moved(earlier, was) == own.at && !is_renamed) continue;
            add(diff_.points, "point", "changed", name(later, now), own.at, own.place,
                is_renamed ? "was called " + quote(name(earlier, *old)) : move_text(was, own.at))
                .details.push_back({"was_at", moved(earlier, was)});
        }
    }

    void compare_gates() {
        const auto gate = [&](Revision revision, std::size_t i) -> const Gate& {
            return revisions_.map(revision).gates[i].gate;
        };
        const auto at = [&](Revision revision, std::size_t i) {
            return centre_of(revisions_.map(revision).lattice.pixels_in(gate(revision, i).area.rect()));
        };
        const std::array counts{revisions_.map(earlier).gates.size(), revisions_.map(later).gates.size()};
        Partners partners(counts[earlier], counts[later]);
        partners.pair_by([&](Revision r, std::size_t i) { return where(r, at(r, i)) + gate(r, i).name; });
        partners.pair_by([&](Revision r, std::size_t i) { return gate(r, i).name; });
        for (std::size_t old = 0; old < counts[earlier]; ++old)
            if (partners.went(old))
                add(diff_.gates, "gate", "went", gate(earlier, old).name, moved(earlier, at(earlier, old)),
                    {}, "is gone");
        for (std::size_t now = 0; now < counts[later]; ++now) {
            const auto old = partners.partner_of(now);
            const std::string change = old ? change_of(gate(earlier, *old), gate(later, now)) : "is new";
            if (!change.empty())
                add(diff_.gates, "gate", old ? "changed" : "came", gate(later, now).name, at(later, now),
                    revisions_.map().gates[now].place, change);
        }
    }

    void compare_links() {
        const std::array counts{revisions_.map(earlier).links_out.size(),
                                revisions_.map(later).links_out.size()};
        Partners partners(counts[earlier], counts[later]);
        partners.pair_by([&](Revision r, std::size_t i) { return where(r, link(r, i).at) + link(r, i).to; });
        partners.pair_by([&](Revision r, std::size_t i) { return where(r, link(r, i).at); });
        partners.pair_by([&](Revision r, std::size_t i) { return link(r, i).name + ":" + link(r, i).to; });
        partners.pair_by([&](Revision r, std::size_t i) { return link(r, i).name; });
        for (std::size_t old = 0; old < counts[earlier]; ++old)
            if (partners.went(old)) name_old_target(add_link("went", earlier, old, "is gone"), old);
        for (std::size_t now = 0; now < counts[later]; ++now) {
            const auto old = partners.partner_of(now);
            if (!old) {
                add_link("came", later, now, "is new");
            } else if (const std::string change = change_of(link(earlier, *old), link(later, now));
                       !change.empty()) {
                Finding& finding = add_link("changed", later, now, change);
                finding.details.push_back({"was_to", link(earlier, *old).to});
                finding.details.push_back({"was_at", moved(earlier, link(earlier, *old).at)});
                name_old_target(finding, *old);
            }
        }
    }

private:
    [[nodiscard]] const WorldLink& link(Revision revision, std::size_t i) const {
        return revisions_.worlds[revision]->links()[revisions_.map(revision).links_out[i]];
    }
    [[nodiscard]] Point moved(Revision revision, Point pixel) const {
        return revision == earlier ? pixel + diff_.shift : pixel;
    }
    [[nodiscard]] std::string where(Revision revision, Point pixel) const {
        return revisions_.map().text_of(moved(revision, pixel));
    }

    [[nodiscard]] std::string move_text(Point was, Point now) const {
        return where(earlier, was) == where(later, now) ? "has moved within that cell"
                                                        : "has moved there from " + where(earlier, was);
    }

    /// Empty if it is as it was.
    [[nodiscard]] std::string change_of(const WorldLink& old, const WorldLink& now) const {
        if (old.to != now.to) return "has changed: it led to " + quote(old.to);
        if (moved(earlier, old.at) != now.at) return move_text(old.at, now.at);
        const auto same_text = [](const Mention& a, const Mention& b) { return a.text == b.text; };
        if (!std::equal(old.needs.begin(), old.needs.end(), now.needs.begin(), now.needs.end(), same_text))
            return "needs other places";
        if (old.any != now.any) return now.any ? "needs just one of its places" : "needs all of its places";
        if (old.trigger != now.trigger)
            return now.trigger == Trigger::touch ? "fires on touch" : "no longer fires on touch";
        if (old.cost != now.cost) return fmt::format("has changed: it cost {}", old.cost);
        const bool has_same_reach =
            old.anywhere == now.anywhere && old.zone.area.part == now.zone.area.part &&
            old.zone.area.box.size() == now.zone.area.box.size() && old.zone.reach.x == now.zone.reach.x;
        return has_same_reach ? "" : "can be taken from other places";
    }

    [[nodiscard]] std::string change_of(Gate old, const Gate& now) const {
        const Patch area = std::exchange(old.area, now.area);
        if (area.rect().moved(revisions_.shift) != now.area.rect()) return "covers other ground";
        return old == now ? "" : "opens or shuts in another way";
    }

    void name_old_target(Finding& note, std::size_t old) const {
        if (const auto map = link(earlier, old).to_map)
            note.details.push_back({"was_to_map", revisions_.worlds[earlier]->map(*map).name});
    }

    Finding& add(std::vector<Finding>& list, const std::string& rule, const std::string& kind,
                 const std::string& name, Point at, const Place& place, const std::string& what) {
        const std::string title = name.empty() ? rule : rule + " " + quote(name);
        Finding& finding = list.emplace_back(revisions_.note_at(
            at, rule, kind, fmt::format("the {} at {} {}", title, where(later, at), what)));
        if (!place.file.empty()) finding.place = {place.file, place.line};
        finding.subject = kind + " " + name;
        finding.details.push_back({"name", name});
        return finding;
    }

    Finding& add_link(const std::string& kind, Revision revision, std::size_t i, const std::string& what) {
        const WorldLink& own = link(revision, i);
        Finding& finding =
            add(diff_.links, "link", kind, own.name, moved(revision, own.at),
                revision == later ? own.place : Place{}, fmt::format("to {} {}", quote(own.to), what));
        finding.details.push_back({"to", own.to});
        return finding;
    }

    Diff& diff_;
    Revisions& revisions_;
};

}  // namespace

void add_changed_objects(Diff& diff, Revisions& revisions) {
    ObjectDiff objects(diff, revisions);
    objects.compare_points();
    objects.compare_links();
    objects.compare_gates();
}

}  // namespace walkbake::check
