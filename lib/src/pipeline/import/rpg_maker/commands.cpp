// What each command and each step of a move route means. The numbers are those of the engine's
// Game_Interpreter and Game_Character.
#include "commands.hpp"

#include "../json_values.hpp"

#include <walkbake/io/strings.hpp>

#include <cmath>

namespace walkbake::rpg_maker {
namespace {

using command::Assign;
using command::Operand;
using Step = command::MoveRoute::Step;

/// The editor allows 9,999 switches or variables.
constexpr int last_fact = 9'999;

/// A range ends there, so that a few commands cannot fill the memory with facts.
Assign range_of(Fact::Kind kind, const Parameters& p) {
    const int first = std::max(p[0], 0);
    return {{kind, first}, std::min(p[1], std::max(first, last_fact)), {}};
}

Assign assignment(Fact fact, Interval values) {
    return {fact, fact.id, {Operand::Of::number, values}};
}

Fact self_switch(const std::string& letter) {
    return {Fact::Kind::self_switch, letter.empty() ? 0 : letter.front()};
}

bool has_any_word(const std::string& text, std::initializer_list<std::string_view> words) {
    const std::string plain = lower(text);
    return std::any_of(words.begin(), words.end(),
                       [&](std::string_view word) { return plain.find(word) != std::string::npos; });
}

command::Opaque opaque(const std::string& text) {
    return {has_any_word(text, {"transfer", "teleport", "warp", "travel"})};
}

/// Whether a line of script is one call that only shows or sounds something.
bool only_shows(const std::string& line) {
    const std::string_view text = trim(line);
    if (text.empty() || text.starts_with("//")) return true;
    constexpr std::array objects{"$gameScreen.", "$gameMessage.", "AudioManager.", "SoundManager.",
                                 "console."};
    return text.find(';') >= text.size() - 1 &&
           std::any_of(objects.begin(), objects.end(),
                       [&](const char* each) { return text.starts_with(each); });
}

Operand game_data(const Parameters& p) {
    if (p[4] == 0) return {.of = Operand::Of::fact, .fact = {Fact::Kind::item, p[5]}};
    if (p[4] == 7 && p[5] == 0) return {Operand::Of::map};
    constexpr std::array parts{Operand::Of::column, Operand::Of::row, Operand::Of::direction};
    if (p[4] != 5 || p[6] < 0 || p[6] > 2) return {};
    return {.of = parts[static_cast<std::size_t>(p[6])], .character = std::max(p[5], the_player)};
}

Assign control_variables(const Parameters& p) {
    Assign assign = range_of(Fact::Kind::variable, p);
    assign.how = static_cast<Assign::How>(std::clamp(p[2], 0, 5));
    if (p[3] == 0) assign.operand.values = Interval::just(p[4]);
    if (p[3] == 1) assign.operand = {.of = Operand::Of::fact, .fact = {Fact::Kind::variable, p[4]}};
    if (p[3] == 2) assign.operand.values = {std::min(p[4], p[5]), std::max(p[4], p[5])};
    if (p[3] == 3) assign.operand = game_data(p);
    return assign;
}

Assign control_switches(const Parameters& p) {
    Assign assign = range_of(Fact::Kind::game_switch, p);
    assign.operand.values = Interval::just(p[2] == 0 ? 1 : 0);
    return assign;
}

/// How many of an item he has is not followed, only whether he can have one.
void change_items(const Parameters& p, Script& script) {
    const Fact item{Fact::Kind::item, p[0]};
    const bool is_by_variable = p[2] != 0;
    if (p[1] == 0 && (is_by_variable || p[3] > 0)) {
        script.emplace_back(assignment(item, {is_by_variable ? 0 : 1, unbounded}));
    } else if (p[1] != 0) {
        script.emplace_back(
            Assign{item, item.id, {Operand::Of::number, {0, unbounded}}, Assign::How::subtract});
    }
}

void set_event_location(const Parameters& p, Script& script) {
    if (p[0] < 0) return script.push_back(command::Opaque{});  // The editor offers no such thing.
    command::PlaceEvent place{p[0]};
    if (p[1] == 0) place.at = Cell{p[2], p[3]};
    if (p[1] == 2) place.swaps_with = p[2];
    script.emplace_back(place);
}

Address address_at(const Parameters& p, std::size_t first) {
    static_cast<void>(p.at(first + 3));
    return {p[first] != 0, {p[first + 1], p[first + 2], p[first + 3]}};
}

Vehicle vehicle_called(int number) {
    return static_cast<Vehicle>(1 + std::clamp(number, 0, 2));
}

Condition comparison(Fact fact, int how, int value) {
    switch (how) {
    case 0: return {fact, Interval::just(value)};
    case 1: return {fact, {value, unbounded}};
    case 2: return {fact, {-unbounded, value}};
    case 3: return {fact, {value + 1, unbounded}};
    case 4: return {fact, {-unbounded, value - 1}};
    default: return {fact, Interval::just(value), true};
    }
}

std::optional<Step> read_step(int code, const Json& step) {
    constexpr std::array<Sides, 8> ways{side::down,
                                        side::left,
                                        side::right,
                                        side::up,
                                        side::down | side::left,
                                        side::down | side::right,
                                        side::up | side::left,
                                        side::up | side::right};
    if (code >= 1 && code <= 8) return Step{Step::Is::walk, ways[static_cast<std::size_t>(code - 1)]};
    if (code >= 9 && code <= 11) return Step{Step::Is::wander};
    if (code >= 16 && code <= 19) return Step{Step::Is::face, ways[static_cast<std::size_t>(code - 16)]};
    if (code >= 23 && code <= 26) return Step{Step::Is::face};
    switch (code) {
    case 12: return Step{Step::Is::forward};
    case 13: return Step{Step::Is::backward};
    case 14: {
        const Parameters p(step);
        return Step{Step::Is::jump, 0, {p[0], p[1]}};
    }
    case 20: return Step{Step::Is::turn, 0, {1, 0}};
    case 21: return Step{Step::Is::turn, 0, {3, 0}};
    case 22: return Step{Step::Is::turn, 0, {2, 0}};
    case 37: return Step{Step::Is::through, 0, {1, 0}};
    case 38: return Step{Step::Is::through};
    default: return std::nullopt;
    }
}

}  // namespace

bool is_true(const Json& owner, std::string_view key) {
    const auto value = owner.find(key);
    return value && value->is(Json::Kind::boolean) && value->boolean();
}

Parameters::Parameters(const Json& command) : command_(command), items_(items_of(command, "parameters")) {}

int Parameters::operator[](std::size_t index) const {
    if (index >= items_.size() || !items_[index].is(Json::Kind::number)) return 0;
    return static_cast<int>(
        std::floor(std::clamp<double>(items_[index].number(), -limits::coordinate, limits::coordinate)));
}

std::string Parameters::text(std::size_t index) const {
    return index < items_.size() && items_[index].is(Json::Kind::string) ? items_[index].string() : "";
}

const Json& Parameters::at(std::size_t index) const {
    if (index >= items_.size())
        command_.fail("this command lacks parameters", "open it in RPG Maker and save it again");
    return items_[index];
}

Sides side_called(int direction) {
    switch (direction) {
    case 2: return side::down;
    case 4: return side::left;
    case 6: return side::right;
    case 8: return side::up;
    default: return 0;
    }
}

bool command::MoveRoute::moves() const {
    return std::any_of(steps.begin(), steps.end(), [](const Step& step) {
        return step.is < Step::Is::jump || (step.is == Step::Is::jump && step.by != Point{});
    });
}

void read_route(const Json& route, int character, Script& script) {
    command::MoveRoute moves{std::max(character, the_player),
                             {},
                             is_true(route, "repeat"),
                             is_true(route, "skippable"),
                             is_true(route, "wait")};
    for (const Json& step : items_of(route, "list")) {
        const int code = step.is(Json::Kind::null) ? 0 : integer_of(step, "code", 0);
        if (const auto move = read_step(code, step)) moves.steps.push_back(*move);
        if (code == 27 || code == 28)
            script.emplace_back(assignment({Fact::Kind::game_switch, Parameters(step)[0]},
                                           Interval::just(code == 27 ? 1 : 0)));
        if (code != 45) continue;
        // Most scripts in an event's route only animate it.
        const std::string text = Parameters(step).text(0);
        if (character < 0 || has_any_word(text, {"$game", "switch"})) script.emplace_back(opaque(text));
    }
    const auto is_through = [](const Step& step) { return step.is == Step::Is::through; };
    const bool matters =
        character < 0 ? !moves.steps.empty()
                      : moves.moves() || std::any_of(moves.steps.begin(), moves.steps.end(), is_through);
    if (matters) script.emplace_back(std::move(moves));
}

command::Branch read_branch(const Json& command) {
    using On = command::Branch::On;
    const Parameters p(command);
    const Fact variable{Fact::Kind::variable, p[1]};
    if (p[0] == 0) return {On::condition, {{Fact::Kind::game_switch, p[1]}, {1, unbounded}, p[2] != 0}};
    if (p[0] == 1 && p[2] == 0) return {On::condition, comparison(variable, p[4], p[3])};
    if (p[0] == 1) return {On::two_variables, comparison(variable, p[4], 0), p[3]};
    if (p[0] == 2) return {On::condition, {self_switch(p.text(1)), {1, unbounded}, p[2] != 0}};
    if (p[0] == 4 && p[2] == 0) return {On::condition, {{Fact::Kind::actor, p[1]}}};
    if (p[0] == 6 && p[1] < 0) return {On::facing, {}, side_called(p[2])};
    if (p[0] == 8) return {On::condition, {{Fact::Kind::item, p[1]}}};
    if (p[0] == 13) return {On::vehicle, {}, static_cast<int>(vehicle_called(p[1]))};
    return {};
}

void read_effect(int code, const Json& command, Script& script) {
    constexpr std::array read{103, 104, 117, 121, 122, 123, 126, 129, 201, 202, 203, 205, 206,
                              214, 282, 285, 301, 302, 353, 354, 355, 356, 357, 605, 655};
    if (!std::binary_search(read.begin(), read.end(), code)) return;
    const Parameters p(command);
    const auto add = [&script](auto effect) { script.emplace_back(std::move(effect)); };
    switch (code) {
    case 103:  // Input Number
    case 104:  // Select Item
    case 285:  // Get Location Info
        return add(assignment({Fact::Kind::variable, p[0]}, {0, unbounded}));
    case 117: return add(Call{false, p[0]});
    case 121: return add(control_switches(p));
    case 122: return add(control_variables(p));
    case 123: return add(assignment(self_switch(p.text(0)), Interval::just(p[1] == 0 ? 1 : 0)));
    case 126: return change_items(p, script);
    case 129: return add(assignment({Fact::Kind::actor, p[0]}, Interval::just(p[1] == 0 ? 1 : 0)));
    case 201: return add(command::Transfer{address_at(p, 0), side_called(p[4])});
    case 202: return add(command::PlaceVehicle{vehicle_called(p[0]), address_at(p, 1)});
    case 203: return set_event_location(p, script);
    case 205: return read_route(p.at(1), p[0], script);
    case 206: return add(command::GetOnOrOff{});
    case 214: return add(command::Erase{});
    case 282: return add(command::ChangeTileset{p[0]});
    case 301: return add(Call{true, p[0] == 0 ? p[1] : 0});
    case 302:  // A shop, and its further goods.
    case 605:
        if (p[0] == 0) add(assignment({Fact::Kind::item, p[1]}, {0, unbounded}));
        return;
    case 353: return add(command::Finish{false});
    case 354: return add(command::Finish{true});
    case 356:
    case 357: return add(opaque(p.text(0) + ' ' + p.text(1)));
    default:  // A script, and its further lines.
        if (!only_shows(p.text(0))) add(opaque(p.text(0)));
    }
}

}  // namespace walkbake::rpg_maker
