#include "recorded_flags.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <algorithm>

namespace walkbake::cli {
namespace {

/// `flag`, with what `move` makes of the path in it, if it has one.
Record::Flag with_moved_path(Record::Flag flag, const std::function<std::string(const std::string&)>& move) {
    if (flag.name == "--config" || flag.name == "--carve") flag.value = move(flag.value);
    if (flag.name != "--body") return flag;
    const std::string body = shape_of_body_flag(flag.value);
    const std::string sprite(split_anchor(body).shape);
    if (!extension_of(sprite).empty())
        flag.value.replace(flag.value.size() - body.size(), sprite.size(), move(sprite));
    return flag;
}

}  // namespace

std::string shape_of_body_flag(const std::string& value) {
    const std::size_t equals = value.find('=');
    return equals == std::string::npos || value.find('/') < equals ? value : value.substr(equals + 1);
}

void RecordedFlags::offer(Options& options) {
    for (Option option : held_.all()) {
        option.apply = [this, name = option.name](const std::string& value, const Place&) {
            flags_.push_back({name, value});
        };
        options.custom("", "", "", {}) = std::move(option);
    }
}

std::vector<Record::Flag> RecordedFlags::apply(const std::vector<Record::Flag>& recorded,
                                               const std::string& record) {
    std::vector<Record::Flag> taken;
    for (const Record::Flag& flag : recorded) {
        const auto is_same = [&flag](const Record::Flag& given) { return given.name == flag.name; };
        if (std::none_of(flags_.begin(), flags_.end(), is_same))
            taken.push_back(
                with_moved_path(flag, [&](const auto& path) { return path_beside(record, path); }));
    }
    flags_.insert(flags_.begin(), taken.begin(), taken.end());
    for (std::size_t i = 0; i < flags_.size(); ++i) {
        const Record::Flag& flag = flags_[i];
        const auto option = std::find_if(held_.all().begin(), held_.all().end(),
                                         [&flag](const Option& each) { return each.name == flag.name; });
        if (option == held_.all().end())
            throw Error({record}, "this record was made with the unknown flag " + quote(flag.name),
                        "update walkbake, or record the run again");
        option->apply(flag.value, {i < taken.size() ? record : flag.name});
    }
    return taken;
}

std::vector<Record::Flag> RecordedFlags::for_record(const std::string& record) const {
    std::vector<Record::Flag> flags;
    for (const Record::Flag& flag : flags_)
        flags.push_back(with_moved_path(flag, [&](const auto& path) { return path_from(record, path); }));
    return flags;
}

}  // namespace walkbake::cli
