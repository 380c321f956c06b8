#pragma once

#include <walkbake/image/image.hpp>
#include <walkbake/io/json_writer.hpp>
#include <walkbake/store/write.hpp>

/// Binary data as JSON strings.
namespace walkbake::page {

/// What `produce` gives its sink, deflated and in base64.
void write_packed(JsonWriter& json, const std::function<void(const ByteSink&)>& produce);

template <class T>
void write_packed(JsonWriter& json, std::span<const T> elements) {
    write_packed(json, [&](const ByteSink& sink) { sink(std::as_bytes(elements)); });
}

/// `{"width","height","words"}`
void write_bits(JsonWriter& json, const Bitmap& bits);

/// An array of objects, whose fields `fields` writes for each item.
template <class Items, class Fields>
void write_objects(JsonWriter& json, const Items& items, Fields fields) {
    json.begin_array();
    for (const auto& item : items) {
        json.begin_object();
        fields(item);
        json.end_object();
    }
    json.end_array();
}

/// A PNG file in base64.
[[nodiscard]] std::string png_base64(const Image& image);

}  // namespace walkbake::page
