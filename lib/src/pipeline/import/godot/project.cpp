#include "project.hpp"

#include "script.hpp"
#include "tree.hpp"

#include <walkbake/import/godot.hpp>
#include <walkbake/import/named_file.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {

std::optional<std::string> project_folder_of(const std::string& path) {
    std::string folder = platform::is_folder(path) ? path : platform::parent_of(path);
    for (std::string whole = canonical_path(platform::joined(folder, "."));;) {
        if (platform::path_exists(platform::joined(folder, "project.godot"))) return folder;
        if (platform::parent_of(whole) == whole) return std::nullopt;
        whole = platform::parent_of(whole);
        folder = platform::normal_form(platform::joined(folder, ".."));
    }
}

namespace godot {
namespace {

constexpr std::string_view root_mark = "res://";
constexpr std::size_t most_base_scripts = 32;

Text read_source(const InputFile& file) {
    if (const std::string head = file.head(4); head == "RSRC" || head == "RSCC")
        throw Error({file.path()}, "this is a binary Godot scene or resource, and a level needs it",
                    save_as_text);
    return read_text(file);
}

void require_godot_4(const Document& document) {
    const Section* first = document.sections().size() > 1 ? &document.sections()[1] : nullptr;
    if (first == nullptr || (first->tag() != "gd_scene" && first->tag() != "gd_resource"))
        throw Error({document.text().file}, "this is not a Godot scene or resource in text", save_as_text);
    if (const Value* format = first->attribute("format"); format != nullptr && format->number() < 3)
        format->fail("this file is Godot 3's", upgrade_from_godot_3);
}

/// Tells apart the resources that one file holds.
std::string key_of(const Section& section) {
    const Document& document = section.heading.document();
    return fmt::format("{}::{}", document.reference(), section.tag().data() - document.text().content.data());
}

}  // namespace

Project::Project(Session& session, std::string root) : session_(session.fork(1)), root_(std::move(root)) {
    const std::string file = "res://project.godot";
    if (!platform::path_exists(path_of(file))) return;
    settings_ = std::make_unique<const Document>(text(file, nullptr), file);
    if (const Value* version = setting("", "config_version"); version != nullptr && version->number() < 5)
        version->fail("this is a Godot 3 project", upgrade_from_godot_3);
}

std::string Project::path_of(std::string_view reference) const {
    return platform::joined(root_, reference.substr(std::min(root_mark.size(), reference.size())));
}

std::string Project::reference_to(const std::string& path) const {
    // A scene that is a link keeps its own name.
    const bool is_folder = platform::is_folder(path);
    const std::string folder = platform::joined(is_folder ? path : platform::parent_of(path), ".");
    const std::string within =
        platform::relative_to(canonical_path(folder), canonical_path(platform::joined(root_, ".")));
    const std::string start = within == "." || within.empty() ? "" : platform::joined(within, "");
    return fmt::format("{}{}{}", root_mark, start, is_folder ? "" : file_name(path));
}

void Project::list_files(const std::string& folder, bool is_linked, std::vector<std::string>& files) {
    const std::vector<platform::FolderEntry> entries = platform::entries_of(path_of(folder));
    const auto is_set_apart = [](const platform::FolderEntry& entry) {
        return entry.name == ".gdignore" || entry.name == "project.godot";
    };
    if (folder != root_mark && std::any_of(entries.begin(), entries.end(), is_set_apart)) return;
    for (const platform::FolderEntry& entry : entries) {
        if (entry.name.starts_with('.')) continue;
        if (!entry.is_folder) files.push_back(folder + entry.name);
        // Links below a link could multiply the paths without end.
        if (entry.is_folder && settings_ && !(entry.is_link && is_linked))
            list_files(folder + entry.name + "/", is_linked || entry.is_link, files);
    }
}

std::vector<std::string> Project::files_ending(std::string_view extension) {
    const std::vector<std::string>& all = files_.get([this] {
        std::vector<std::string> files;
        list_files(std::string(root_mark), false, files);
        std::sort(files.begin(), files.end());
        return files;
    });
    std::vector<std::string> some;
    std::copy_if(all.begin(), all.end(), std::back_inserter(some),
                 [extension](const std::string& file) { return extension_of(file) == extension; });
    return some;
}

const Value* Project::setting(std::string_view section, std::string_view key) const {
    const Section* found = settings_ ? settings_->section(section) : nullptr;
    return found != nullptr ? found->find(key) : nullptr;
}

std::span<const Entry> Project::settings_in(std::string_view section) const {
    const Section* found = settings_ ? settings_->section(section) : nullptr;
    return found != nullptr ? std::span(found->entries) : std::span<const Entry>();
}

const Project::Names& Project::uids_in(std::string_view extension) {
    return uids_.get(std::string(extension), [&] {
        const bool is_companion = extension == ".uid" || extension == ".import";
        Names uids;
        for (const std::string& file : files_ending(extension)) {
            const Text* found = try_text(file);
            if (found == nullptr) continue;
            uids.emplace(extension == ".uid" ? trim(found->content) : uid_in(found->content),
                         file.substr(0, file.size() - (is_companion ? extension.size() : 0)));
        }
        return uids;
    });
}

std::string Project::without_uid(std::string text) {
    if (!text.starts_with("uid://")) return text;
    for (const std::string_view extension : {".tscn", ".tres", ".uid", ".import"}) {
        const Names& uids = uids_in(extension);
        if (const auto known = uids.find(text); known != uids.end()) return known->second;
    }
    return text;
}

std::string Project::reference_beside(std::string_view from, std::string_view path) {
    const std::string whole = path.starts_with(root_mark)
                                  ? std::string(path)
                                  : fmt::format("{}{}", from.substr(0, from.rfind('/') + 1), path);
    return fmt::format("{}{}", root_mark, platform::normal_form(whole.substr(root_mark.size())));
}

std::string Project::resolve(const Section& declaration) {
    const std::string uid = declaration.attribute_text("uid");
    const std::string written = without_uid(declaration.attribute_text("path"));
    const std::string by_path = reference_beside(declaration.heading.document().reference(), written);
    // Nearly always the two agree, and then no other file need be read.
    const std::string extension = extension_of(by_path);
    const bool is_there = platform::path_exists(path_of(by_path));
    const Text* own =
        is_there && (extension == ".tscn" || extension == ".tres") ? try_text(by_path) : nullptr;
    if (is_there && (own == nullptr || uid_in(own->content) == uid)) return by_path;
    if (std::string by_uid = without_uid(uid); by_uid != uid) return by_uid;
    if (is_there) return by_path;

    // It may have been saved where letter case does not count.
    const std::vector<std::string> spellings = files_in_any_case(path_of(by_path));
    return spellings.size() == 1 ? reference_to(spellings.front()) : by_path;
}

std::string Project::reference_in(const Value& value) {
    if (value.maker() != "ExtResource") return {};
    const Section& declaration = *value.document().declaration_of(value);
    return references_.get(key_of(declaration), [&] { return resolve(declaration); });
}

const Text& Project::text(const std::string& reference, const Value* named_at) {
    return texts_.get(reference, [&] {
        const std::string path = path_of(reference);
        if (named_at != nullptr && platform::kind_of(path) != platform::PathKind::file)
            named_at->fail("there is no file " + quote(reference),
                           settings_ ? "restore it, or mend the scene's dependencies in Godot"
                                     : "keep the scene in its project, under project.godot");
        return read_source(session_.open(path));
    });
}

const Text* Project::try_text(const std::string& reference) {
    if (platform::kind_of(path_of(reference)) != platform::PathKind::file) return nullptr;
    try {
        return &text(reference, nullptr);
    } catch (const Error&) {
        return nullptr;  // Whoever needs it reports why.
    }
}

const Document& Project::document(const std::string& reference, const Value* named_at) {
    return *documents_.get(reference, [&] {
        const std::string extension = extension_of(reference);
        if (named_at != nullptr && (extension == ".scn" || extension == ".res"))
            named_at->fail(quote(reference) + " is a binary scene or resource, and this scene needs it",
                           save_as_text);
        auto parsed = std::make_unique<const Document>(text(reference, named_at), reference);
        require_godot_4(*parsed);
        return parsed;
    });
}

std::pair<const Section*, std::string> Project::resource(const Value& value) {
    const Section* declaration = value.document().declaration_of(value);
    if (declaration == nullptr) value.fail("a resource should stand here", save_in_godot);
    if (declaration->tag() != "ext_resource") return {declaration, declaration->attribute_text("type")};
    const Document& file = document(reference_in(value), &value);
    const Section* own = file.section("resource");
    return {own != nullptr ? own : &file.sections().front(), file.sections()[1].attribute_text("type")};
}

const Script* Project::script(const std::string& reference) {
    const auto read = [&]() -> std::shared_ptr<const Script> {
        const Text* source = try_text(reference);
        return source ? std::make_shared<const Script>(read_script(source->content, reference)) : nullptr;
    };
    return scripts_.get(reference, read).get();
}

const Script* Project::base_of(const Script& derived) {
    if (derived.base.empty() || is_engine_class(derived.base)) return nullptr;
    if (derived.base.find_first_of("./") != std::string::npos)
        return script(reference_beside(derived.reference, without_uid(derived.base)));
    const Names& classes = classes_.get([this] {
        Names found;
        for (const std::string& file : files_ending(".gd"))
            if (const Text* source = try_text(file)) found.emplace(class_name_in(source->content), file);
        // Godot wants a C# class in a file of its name.
        for (const std::string& file : files_ending(".cs"))
            found.emplace(stem_of(file), file);
        return found;
    });
    const auto known = classes.find(derived.base);
    return known == classes.end() ? nullptr : script(known->second);
}

std::vector<const Script*> Project::scripts(const Value& value) {
    const Section* declaration = value.document().declaration_of(value);
    if (declaration == nullptr) return {};
    const auto read_built_in = [&] {
        const Value* source = declaration->find("script/source");
        return std::make_shared<const Script>(
            read_script(source ? source->text().value_or("") : "", value.document().reference()));
    };
    const Script* next = declaration->tag() == "ext_resource"
                             ? script(reference_in(value))
                             : scripts_.get(key_of(*declaration), read_built_in).get();
    std::vector<const Script*> chain;
    for (; next != nullptr && chain.size() < most_base_scripts; next = base_of(*next))
        chain.push_back(next);
    return chain;
}

const TileSet& Project::tile_set(const Value& value) {
    const Section& section = *resource(value).first;
    return *tile_sets_.get(key_of(section),
                           [&] { return std::make_shared<const TileSet>(read_tile_set(*this, section)); });
}

const Tree& Project::tree(const std::string& reference) {
    return *trees_.get(reference,
                       [&] { return std::make_shared<const Tree>(grow_tree(*this, document(reference))); });
}

const Tree& Project::tree(const InputFile& file) {
    const std::string reference = reference_to(file.path());
    texts_.get(reference, [&] { return read_source(file); });
    return tree(reference);
}

const std::vector<const Tree*>& Project::player_scenes() {
    return player_scenes_.get([this] {
        std::vector<const Tree*> found;
        for (const std::string& scene : files_ending(".tscn")) {
            if (scene.starts_with("res://addons/")) continue;
            try {
                if (const Tree& own = tree(scene); rank_as_player(own, own.nodes.front()) > 0)
                    found.push_back(&own);
            } catch (const Error&) {
                // If a level needs it, importing that reports why.
            }
        }
        return found;
    });
}

std::shared_ptr<Project> project_around(Session& session, Projects& known, const std::string& path) {
    const std::string own = platform::is_folder(path) ? path : platform::parent_of(path);
    return known.get("at " + own, [&] {
        const std::string root = project_folder_of(path).value_or(own);
        return known.get(canonical_path(platform::joined(root, ".")),
                         [&] { return std::make_shared<Project>(session, root == "." ? "" : root); });
    });
}

}  // namespace godot
}  // namespace walkbake
