#pragma once

#include <optional>
#include <string>
#include <vector>

namespace walkbake {

/// Finds what a misspelt name meant, in a time that hardly grows with the number of names.
///
/// A slip leaves the beginning or the end of a name whole. So among many names it compares only those that
/// begin most like the unknown one, and those that end most like it.
class NameIndex {
public:
    explicit NameIndex(std::vector<std::string> names);

    [[nodiscard]] bool empty() const { return names_.empty(); }
    /// Nothing if none is close.
    [[nodiscard]] std::optional<std::string> nearest(std::string_view unknown) const;
    /// As the function `suggest` words it.
    [[nodiscard]] std::string suggest(std::string_view unknown) const;

private:
    /// A name's number, after a spelling of it to sort by.
    using Order = std::vector<std::pair<std::string, std::size_t>>;

    [[nodiscard]] std::vector<std::string> candidates_for(std::string_view unknown) const;

    std::vector<std::string> names_;
    Order by_beginning_;
    Order by_end_;
};

}  // namespace walkbake
