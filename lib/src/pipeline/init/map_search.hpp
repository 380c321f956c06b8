#pragma once

#include <span>
#include <string>
#include <vector>

namespace walkbake::init {

struct MapFolder {
    std::string path;
    std::vector<std::string> files;  ///< Its maps that count.
    bool stands_for_them = true;     ///< As an entry of `maps`, it means just those.
    bool is_aside = false;           ///< It seems to be a library's, or to hold samples or old work.
};

/// The files of a game's maps, among all else that its folders hold.
class MapSearch {
public:
    /// Throws if one of `arguments` is a folder with no map in it or below it.
    explicit MapSearch(std::span<const std::string> arguments);

    /// What `maps` of a world file lists.
    [[nodiscard]] std::vector<std::string> paths() const;
    /// The folders that are set aside, and the projects that the game's code never names.
    [[nodiscard]] std::vector<std::string> left_out() const;

    /// Takes back the folders that have a map of one of these names. Returns whether there was any.
    bool take_back(std::span<const std::string> names);
    /// Sets aside each folder whose maps are all among `files`. Returns whether there was any.
    bool set_aside(std::span<const std::string> files);

private:
    void drop_unused_projects(std::span<const std::string> code);

    std::vector<std::string> given_files_;
    std::vector<MapFolder> folders_;
    std::vector<std::string> unused_projects_;
};

}  // namespace walkbake::init
