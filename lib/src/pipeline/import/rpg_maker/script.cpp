// Turns the nesting of a list of commands into branches and jumps.
#include "../json_values.hpp"
#include "commands.hpp"

#include <map>

namespace walkbake::rpg_maker {
namespace {

constexpr int conditional_branch = 111;
constexpr int begin_loop = 112;
constexpr int break_loop = 113;
constexpr int exit_event = 115;
constexpr int label_line = 118;
constexpr int jump_to_label = 119;
constexpr int otherwise_line = 411;
constexpr int repeat_loop = 413;

/// A choice or an outcome of a battle. Of those that follow each other, just one is taken.
bool is_alternative(int code) {
    return code == 402 || code == 403 || (code >= 601 && code <= 603);
}

std::size_t* target_of(Command& each) {
    if (auto* branch = std::get_if<command::Branch>(&each)) return &branch->otherwise;
    auto* jump = std::get_if<command::Jump>(&each);
    return jump != nullptr ? &jump->to : nullptr;
}

/// Until the end, a target is twice the number of a line, and one more for the inside of an alternative. Who
/// runs into an alternative from above has taken an earlier one, and jumps over it.
class ScriptReader {
public:
    explicit ScriptReader(const Json& list) : items_(list.items()), lines_(items_.size()) {
        std::vector<std::size_t> open;
        for (std::size_t i = 0; i < items_.size(); ++i) {
            if (items_[i].is(Json::Kind::null)) continue;
            Line& line = lines_[i];
            line = {integer_of(items_[i], "code", 0), integer_of(items_[i], "indent", 0), items_.size()};
            for (; !open.empty() && lines_[open.back()].indent >= line.indent; open.pop_back()) {
                lines_[open.back()].after = i;
                if (lines_[open.back()].indent == line.indent) line.before = open.back();
            }
            open.push_back(i);
            if (line.code == label_line) labels_.try_emplace(Parameters(items_[i]).text(0), i);
        }
    }

    Script read() {
        for (std::size_t i = 0; i < lines_.size(); ++i)
            read_line(i);
        starts_.resize(starts_.size() + 2, script_.size());
        bool has_effect = false;
        for (Command& each : script_) {
            std::size_t* target = target_of(each);
            if (target != nullptr) *target = starts_[*target];
            has_effect = has_effect || target == nullptr;
        }
        return has_effect ? std::move(script_) : Script();
    }

private:
    struct Line {
        int code = 0;
        int indent = 0;
        std::size_t after = 0;                   ///< The next that is not nested in it.
        std::optional<std::size_t> before = {};  ///< The last at its own depth.
    };

    [[nodiscard]] bool takes_place_of_last(std::size_t i) const {
        if (i == lines_.size() || !lines_[i].before) return false;
        const int earlier = lines_[*lines_[i].before].code;
        return lines_[i].code == otherwise_line ? earlier == conditional_branch
                                                : is_alternative(lines_[i].code) && is_alternative(earlier);
    }

    void jump_to(std::size_t line) { script_.emplace_back(command::Jump{2 * line}); }

    void branch_past(std::size_t line, command::Branch branch) {
        const std::size_t next = lines_[line].after;
        branch.otherwise = 2 * next + (takes_place_of_last(next) && lines_[next].before == line ? 1 : 0);
        script_.emplace_back(branch);
    }

    void read_line(std::size_t i) {
        const Line& line = lines_[i];
        starts_.push_back(script_.size());
        if (takes_place_of_last(i)) jump_to(line.after);
        starts_.push_back(script_.size());
        while (!loops_.empty() && loops_.back() <= i)
            loops_.pop_back();

        if (is_alternative(line.code)) {
            if (takes_place_of_last(line.after)) branch_past(i, {});
            return;
        }
        switch (line.code) {
        case conditional_branch: return branch_past(i, read_branch(items_[i]));
        case begin_loop: return loops_.push_back(line.after);
        case repeat_loop: return jump_to(line.before.value_or(i + 1));
        case break_loop:
            return jump_to(loops_.empty() ? lines_.size() : std::min(loops_.back() + 1, lines_.size()));
        case exit_event: return jump_to(lines_.size());
        case jump_to_label:
            if (const auto label = labels_.find(Parameters(items_[i]).text(0)); label != labels_.end())
                jump_to(label->second);
            return;
        default: return read_effect(line.code, items_[i], script_);
        }
    }

    std::vector<Json> items_;
    std::vector<Line> lines_;
    std::map<std::string, std::size_t> labels_;
    std::vector<std::size_t> loops_;   ///< The last lines of those round the line at hand.
    std::vector<std::size_t> starts_;  ///< By target, its command.
    Script script_;
};

}  // namespace

Script read_script(const Json& list) {
    return ScriptReader(list).read();
}

void append_optional(Script& script, const Script& part) {
    if (part.empty()) return;
    const std::size_t first = script.size() + 1;
    script.emplace_back(command::Branch{.otherwise = first + part.size()});
    for (const Command& each : part)
        if (std::size_t* target = target_of(script.emplace_back(each))) *target += first;
}

}  // namespace walkbake::rpg_maker
