#include "body_list.hpp"

#include "compose.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/image/read.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

ImageMask read_sprite(const InputFile& file, const SolidRule& rule) {
    const Size size = read_image_size(file);
    if (std::max(size.w, size.h) > limits::body_side)
        throw Error({file.path()},
                    fmt::format("{}x{} is past a body's limit of {} pixels a side", size.w, size.h,
                                limits::body_side),
                    "use a smaller sprite");
    return read_mask(file, {.rule = rule});
}

/// With an anchor, the transparent border has no use, and would only keep the body out of cells.
Body sprite_body(Mask pixels, std::optional<Point> anchor, const Place& place) {
    if (const auto box = bounds(pixels.solid); anchor && box) {
        pixels.solid = cropped(pixels.solid, *box);
        anchor = *anchor - box->corner();
    }
    const Body body = value_or_throw(Body::sprite(std::move(pixels)), place,
                                     "lower the tolerance, or give the body as a size such as 24x32");
    return with_anchor(body, anchor, place);
}

}  // namespace

BodyList::BodyList(Session& session, std::span<const BodySpec> specs, std::span<const NamedBody> baked,
                   const SolidChoice& flags)
    : session_(session), flags_(flags) {
    for (const NamedBody& body : baked)
        if (!body.spec.empty() && loaded_.emplace(body.name, &entries_.emplace_back(body)).second)
            names_.push_back(body.name);
    for (const BodySpec& spec : specs)
        if (!loaded_.contains(spec.name) && specs_.emplace(spec.name, spec).second)
            names_.push_back(spec.name);
}

const NamedBody& BodyList::add(const BodySpec& spec) {
    if (auto shape = parse_shape(spec.spec, spec.place)) {
        std::string written = to_string(*shape);
        return entries_.emplace_back(NamedBody{spec.name, std::move(written), *std::move(shape)});
    }
    const auto [image, anchor] = split_anchor(spec.spec);
    const std::string path(image);
    const std::optional<int> tolerance = flags_.tolerance ? flags_.tolerance : spec.tolerance;
    ImageMask pixels = read_sprite(session_.open(path, spec.place),
                                   {.tolerance = tolerance.value_or(0),
                                    .background = flags_.background ? flags_.background : spec.background});
    if (const auto share = faint_share(pixels); share && !tolerance)
        session_.warn(
            {path}, fmt::format("{}, and count as part of the body; --tolerance {} drops them, as does that "
                                "\"tolerance\" on the body in a level file, whose own is for its layers",
                                *share, faint_alpha));
    // The file's name alone, so that a bake is the same from any folder.
    std::string written = file_name(path) + (anchor ? fmt::format("@{},{}", anchor->x, anchor->y) : "");
    return entries_.emplace_back(
        NamedBody{spec.name, std::move(written), sprite_body(std::move(pixels.mask), anchor, {path})});
}

const NamedBody& BodyList::find(const std::string& text, const Place& place) {
    const std::lock_guard lock(guard_);
    if (const auto known = loaded_.find(text); known != loaded_.end()) return *known->second;
    if (const auto spec = specs_.find(text); spec != specs_.end())
        return *(loaded_[text] = &add(spec->second));

    BodySpec spec{"", "", place};
    if (const auto shape = parse_shape(text, place)) {
        spec.name = spec.spec = to_string(*shape);
    } else if (text.find_first_of("./\\") != std::string::npos) {
        spec.name = stem_of(std::string(split_anchor(text).shape));
        spec.spec = path_beside(place.file, text);  // A flag's place has no folder.
    } else {
        throw Error(place, "there is no body called " + quote(text),
                    names_.empty() ? "give a size such as 24x32 or ellipse:24x16, or an image file"
                                   : suggest(text, names_));
    }
    if (const auto known = loaded_.find(spec.spec); known != loaded_.end()) return *known->second;
    const NamedBody& entry = add(spec);
    return *(loaded_[spec.spec] = &entry);
}

const NamedBody& BodyList::choose(const std::string& flag) {
    const Place place{"--body"};
    const std::size_t equals = flag.find('=');
    if (equals == 0 || equals == std::string::npos || flag.find('/') < equals || specs_.contains(flag) ||
        loaded_.contains(flag))
        return find(flag, place);
    NamedBody body = find(flag.substr(equals + 1), place);
    body.name = flag.substr(0, equals);
    const NamedBody& entry = entries_.emplace_back(std::move(body));
    if (!specs_.contains(entry.name) && !loaded_.contains(entry.name)) names_.push_back(entry.name);
    return *(loaded_[entry.name] = &entry);
}

const std::vector<const NamedBody*>& BodyList::chosen(const std::vector<std::string>& flags) {
    return chosen_.get([&] {
        const std::lock_guard lock(guard_);
        std::vector<const NamedBody*> bodies;
        std::map<std::string, const NamedBody*> by_name;
        for (const std::string& flag : std::vector(flags.empty() ? names_ : flags)) {
            const NamedBody& body = choose(flag);
            const auto [same, is_new] = by_name.emplace(body.name, &body);
            if (is_new) bodies.push_back(&body);
            if (same->second->body != body.body)
                throw Error({"--body"}, "two bodies are called " + quote(body.name),
                            "name each, as in --body ogre=56x40");
        }
        if (bodies.empty()) bodies.push_back(&entries_.emplace_back(NamedBody{"point", "", Body()}));
        return bodies;
    });
}

}  // namespace walkbake
