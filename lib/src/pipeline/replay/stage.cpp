#include "stage.hpp"

#include <walkbake/replay/replay.hpp>

namespace walkbake {

Stage::Stage(std::shared_ptr<const Level> level, std::size_t index, const Trace& trace, bool is_edited)
    : level_(std::move(level)), index_(index),
      own_(is_edited ? std::optional(level_->map().fork()) : std::nullopt),
      cell_size_(occupancy_cell_size(*level_)), crowd_(make_crowd(trace)) {}

Crowd Stage::make_crowd(const Trace& trace) {
    if (map().tiling() != nullptr) {
        tiles_ = sound(on_map(level_->default_body()).grid());
        return Crowd::on_tiles(*tiles_, trace.on_contact);
    }
    const CrowdOptions options{trace.contact, trace.on_contact, cell_size_};
    return value_or_throw(Crowd::make(map().mask(), options), {trace.file}, "choose another cell size");
}

const MapBody& Stage::on_map(const NamedBody& body) {
    const auto [known, is_new] = bodies_.try_emplace(&body);
    if (is_new)
        known->second =
            own_ ? sound(own_->add_body(body, level_->grid_options(body))) : &level_->on_map(body);
    return *known->second;
}

const FreeSpace& Stage::space(const NamedBody& body) {
    return *sound(on_map(body).free_space());
}

const Router& Stage::router(const NamedBody& body) {
    auto known = routers_.find(&body);
    if (known == routers_.end())
        known = routers_.emplace(&body, sound(on_map(body).router({.pinned = true}))).first;
    return known->second;
}

std::optional<Point> Stage::nearest_free(const NamedBody& body, Point pixel) {
    if (space(body).holds(map().lattice().bit_at(pixel))) return pixel;
    const Result<Point> free = on_map(body).nearest_free(pixel);
    return free ? std::optional(*free) : std::nullopt;
}

Result<ActorId> Stage::enter(ActorId actor, const NamedBody& body, Point at, const SlideOptions& options) {
    const auto added =
        tiles_ != nullptr ? crowd_.add(at, options) : crowd_.add(body.body, space(body), at, options);
    actors_.resize(crowd_.size());
    if (added) actors_[*added] = actor;
    return added;
}

bool Stage::edit(const step::SetGate& gate) {
    return take_in(sound(own_->set_gate(std::string_view(gate.name), gate.shut)));
}

bool Stage::edit(const step::Paint& paint) {
    return take_in(paint.solid ? own_->fill(paint.shape, paint.at) : own_->carve(paint.shape, paint.at));
}

bool Stage::take_in(Rect changed) {
    if (changed.empty()) return false;
    crowd_.map_changed(own_->mask());
    return true;
}

}  // namespace walkbake
