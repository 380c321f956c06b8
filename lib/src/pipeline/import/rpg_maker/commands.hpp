#pragma once

#include "script.hpp"

namespace walkbake::rpg_maker {

[[nodiscard]] bool is_true(const Json& owner, std::string_view key);

/// The parameters of a command. As in the engine, one that is missing or is no number counts as 0.
class Parameters {
public:
    explicit Parameters(const Json& command);

    [[nodiscard]] int operator[](std::size_t index) const;
    [[nodiscard]] std::string text(std::size_t index) const;
    /// Throws if there are too few.
    [[nodiscard]] const Json& at(std::size_t index) const;

private:
    const Json& command_;
    std::vector<Json> items_;
};

/// Appends what a command does, unless it only decides which comes next.
void read_effect(int code, const Json& command, Script& script);
/// Of a Conditional Branch.
[[nodiscard]] command::Branch read_branch(const Json& command);

}  // namespace walkbake::rpg_maker
