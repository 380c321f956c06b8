#pragma once

#include <span>
#include <string>
#include <vector>

namespace walkbake::init {

struct MapFolder {
    std::string path;
    std::vector<std::string> files;  ///< Its maps that count.
    bool is_mixed = false;           ///< It has exports, which as an entry of `maps` it would pass over.
    bool has_lost_files = false;     ///< It holds maps that do not count.
    bool is_aside = false;           ///< It seems to be a library's, or to hold samples or old work.
    bool is_retired = false;         ///< It is called old work.
};

/// The files of a game's maps, among all else that its folders hold.
class MapSearch {
public:
    /// Throws if one of `arguments` is a folder with no map in it or below it.
    explicit MapSearch(std::span<const std::string> arguments);

    /// What `maps` of a world file lists.
    [[nodiscard]] std::vector<std::string> paths() const;
    /// The folders that are set aside, and the files that are dropped.
    [[nodiscard]] std::vector<std::string> left_out() const;

    /// Takes back the folders that have a map of one of these names, unless they are retired or hold copies
    /// of the game's maps: a door that leads there is broken. Returns whether there was any.
    bool take_back(std::span<const std::string> names);
    /// Sets aside each folder whose maps are all among `files`. Returns whether there was any.
    bool set_aside(std::span<const std::string> files);
    /// Leaves out those files, unless the user named them. Returns whether there was any.
    bool drop(std::span<const std::string> files);

private:
    void drop_unused_projects(std::span<const std::string> code);

    std::vector<std::string> given_files_;
    std::vector<MapFolder> folders_;
    std::vector<std::string> dropped_;
};

}  // namespace walkbake::init
