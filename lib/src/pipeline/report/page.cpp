#include "page_assets.hpp"
#include "page_data.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/report/page.hpp>

namespace walkbake {
namespace {

/// Passes JSON on with no `<` in it, so that no name can end the script element that holds it.
class ScriptOutput final : public Output {
public:
    explicit ScriptOutput(Output& out) : out_(out) {}

private:
    void deliver(std::string_view json) override {
        for (std::size_t at = json.find('<'); at != std::string_view::npos; at = json.find('<')) {
            out_.write(json.substr(0, at));
            out_.write("\\u003c");
            json.remove_prefix(at + 1);
        }
        out_.write(json);
    }

    Output& out_;
};

std::string html_text(std::string_view text) {
    std::string html;
    for (const char c : valid_utf8(text))
        html += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
    return html;
}

}  // namespace

bool has_page_runtime() {
    return !page::runtime_wasm().empty();
}

void write_page(Output& out, const Level& level, std::span<const Finding> findings,
                const PageOptions& options) {
    constexpr std::string_view title_slot = "@TITLE@";
    constexpr std::string_view level_slot = "@LEVEL@";
    std::string_view rest = page::html_template();
    const auto write_up_to = [&](std::string_view slot) {
        const std::size_t at = rest.find(slot);
        if (at == std::string_view::npos) return false;
        out.write(rest.substr(0, at));
        rest.remove_prefix(at + slot.size());
        return true;
    };

    while (write_up_to(title_slot))
        out.write(html_text(level.scene().name));
    write_up_to(level_slot);
    ScriptOutput script(out);
    JsonWriter json(script);
    page::write_data(json, level, findings, options.with_runtime ? page::runtime_wasm() : "");
    script.flush();
    out.write(rest);
}

}  // namespace walkbake
