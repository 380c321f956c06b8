#include "support/catch.hpp"
#include "support/files.hpp"

#include <walkbake/io/json_reader.hpp>
#include <walkbake/io/json_writer.hpp>
#include <walkbake/io/parallel.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/io/strings.hpp>

#include <unistd.h>

#include <atomic>

namespace walkbake::test {
using std::string_literals::operator""s;

namespace {

std::string text_in(std::string_view raw) {
    return read_text(InputFile::from_memory("f", std::as_bytes(std::span(raw)))).content;
}

Json parsed(const std::string& text) {
    return Json::parse({"a.json", text});
}

std::string parse_error(const std::string& text) {
    return error_of([&] { return parsed(text); });
}

}  // namespace

TEST_CASE("text reads the same as UTF-8 and as marked UTF-16, with every line end") {
    const std::string raw = GENERATE("a€\nb"s, "\uFEFFa€\r\nb"s, "a€\rb"s, "a€\r\r\nb\x1A"s,
                                     "\xFF\xFE"
                                     "a\0\xAC\x20\n\0b\0"s,
                                     "\xFE\xFF\0a\x20\xAC\0\n\0b"s);
    CHECK(text_in(raw) == "a€\nb");
    CHECK(text_in("\xFF\xFE\x3D\xD8\x00\xDE"s) == "\U0001F600");
}

TEST_CASE("text in any other encoding is refused at its line") {
    const auto [raw, line] = GENERATE(table<std::string, int>({
        {"é\r\n// caf\xE9\r\n", 2},           // One byte of Windows-1252.
        {"\uFEFFa\n\n\xE2\x82", 3},           // Cut within a character.
        {"a\0\n\0b\0"s, 1},                   // UTF-16 without its mark.
        {"\xFF\xFE\0\0a\0\0\0"s, 1},          // UTF-32.
        {"\xFF\xFE\n\0\x3D\xD8x\0\n\0"s, 2},  // Half of a surrogate pair.
        {"\xFF\xFE\n\0\n\0x"s, 3},            // Half of a unit.
    }));
    CHECK(error_of([bytes = raw] { return text_in(bytes); }) ==
          Containing{"f:" + std::to_string(line) + ": this is not UTF-8 text; save it as UTF-8"});
}

TEST_CASE("every byte of a text has the line and column that counting gives") {
    const Text text("f", "\nab\n\n\nc d\ne", 7);
    int line = 7;
    int column = 1;
    for (std::size_t offset = 0; offset <= text.content.size(); ++offset, ++column) {
        const Place place = text.place_at(offset);
        CHECK(std::pair(place.line, place.column) == std::pair(line, column));
        CHECK(place.text == split(text.content, "\n")[line - 7]);
        if (text.content[offset] != '\n') continue;
        ++line;
        column = 0;
    }
}

TEST_CASE("numbers are decimal and whole texts") {
    CHECK(parse_integer(" 010 ") == 10);
    CHECK(parse_integer("+5") == 5);
    CHECK(parse_number("\u22121.5") == -1.5);
    for (const char* bad : {"", "0x10", "1,5", "+-1", "nan", "inf", "1e999"})
        CHECK_FALSE(parse_number(bad));
}

TEST_CASE("paths are taken apart and joined") {
    CHECK(stem_of("a.b/Cave.LEVEL.json") == "Cave");
    CHECK(stem_of("a.b/c") == "c");
    CHECK(extension_of("x.y/Z.PNG") == ".png");
    CHECK(path_beside("maps/a.json", "..\\art\\w.png") == "art/w.png");
    CHECK(path_beside("a.json", "/w.png") == "/w.png");

    const Folder folder;
    folder.write("real/w.png", "beside the real folder");
    folder.write("real/maps/a.json", "");
    REQUIRE(symlink("real/maps", (folder / "link").c_str()) == 0);
    CHECK(read_file(path_beside(folder / "link/a.json", "../w.png")) == "beside the real folder");
}

TEST_CASE("JSON may have comments and trailing commas, but not inside strings") {
    const Json root =
        parsed("// top\n{\"A\": [1, 2.0, /* 3, */], \"url\": \"a//b,]\\\"\", \"none\": null, // end\n}");
    CHECK(root.at("a").integers(0, 9) == std::vector<std::int64_t>{1, 2});
    CHECK(root.at("url").string() == "a//b,]\"");
    CHECK_FALSE(root.find("none"));
    CHECK(root.members()[1].key() == "url");
    CHECK(parse_error("[,]") == Containing{"not valid JSON"});
    CHECK(parse_error("[1,,]") == Containing{"not valid JSON"});
}

TEST_CASE("a JSON error gives the line and a caret") {
    const Json root = parsed("{\n  \"é\": [1, -2.5e0, true],\n  \"tolerence\": 300\n}");
    CHECK(error_of([&] {
              root.allow_keys({"é", "tolerance"});
          }) ==
          "a.json:3: unknown key \"tolerence\"; did you mean \"tolerance\"?\n    \"tolerence\": 300\n    ^");
    CHECK(error_of([&] { return root.at("é").integers(-9, 9); }) ==
          "a.json:2: this value is -2.5; write a whole number from -9 to 9\n    \"é\": [1, -2.5e0, true],\n  "
          "           ^");
    CHECK(parse_error("{\"a\": 1\n \"b\": 2}") == Containing{"a.json:2: not valid JSON"});
    CHECK(parse_error("{\"a\": 1\n \"b\": 2}") == Containing{"\n   \"b\": 2}\n   ^"});
    CHECK(parse_error(R"({"a": "art\walls.png"})") == Containing{"write a backslash as"});
    CHECK(parse_error("{\"a\": [1,\n") == Containing{"a.json:1: the JSON ends too early"});
    CHECK(parse_error(" ") == Containing{"holds no JSON"});
    CHECK(parse_error("{\"a\": 1,\n\"a\": 2}") == Containing{"a.json:2: the key \"a\" is given twice"});
    CHECK(parse_error("[" + std::string(9999, ' ') + "?" + std::string(9999, ' ')).size() < 400);
    CHECK(parse_error(std::string(128, '[') + std::string(128, ']')) == "no error");
    CHECK(parse_error(std::string(129, '[') + std::string(129, ']')) ==
          Containing{"nested more than 128 deep"});
}

TEST_CASE("written JSON keeps text as text and rounds numbers") {
    StringOutput out;
    JsonWriter json(out);
    json.begin_object()
        .field("a\"", "\\\n\x01\xFF"
                      "é")
        .field("n", std::vector{2.0, -1e-9, 1.41421356, 100.0});
    json.field("r", std::optional<Rect>({1, 2, 3, 4}))
        .field("p", std::optional<Point>())
        .end_object()
        .end_line();
    json.value(Point{-1, 2}).end_line();
    CHECK(out.take() == "{\"a\\\"\":\"\\\\\\n\\u0001\uFFFDé\",\"n\":[2,0,1.414214,100],"
                        "\"r\":{\"x\":1,\"y\":2,\"w\":3,\"h\":4},\"p\":null}\n[-1,2]\n");
}

TEST_CASE("outputs appear on commit, and only then") {
    const Folder folder;
    const std::string old_file = folder.write("old", "old");
    const auto write_new = [](Output& out) { out.write("new"); };
    {
        Session session;
        session.write(old_file, write_new);
        CHECK(error_of([&] { session.write(folder / "./old", write_new); }) == Containing{"two outputs"});
        CHECK_THROWS(session.write(folder / "half", [](Output&) { throw Error({}, "stop", ""); }));
    }
    CHECK(files_in(folder.path()) == std::vector{old_file});
    CHECK(folder.read("old") == "old");

    REQUIRE(symlink("old", (folder / "link").c_str()) == 0);
    Session session;
    session.fork(1).write(folder / "link", write_new);
    session.write(folder / "a/b/c", write_new);
    session.commit();
    CHECK(folder.read("old") == "new");
    CHECK(folder.read("a/b/c") == "new");
}

TEST_CASE("a missing file's error names where it was asked for, and a twin in another letter case") {
    const Folder folder;
    folder.write("Walls.png", "");
    const std::string error = error_of([&] {
        return InputFile::open(folder / "walls.png", {"level.json", 4});
    });
    CHECK(error == Containing{"level.json:4: cannot read"});
    CHECK(error == Containing{"did you mean \"Walls.png\"?"});
}

TEST_CASE("parallel jobs all run, and fail as they would on one thread") {
    std::atomic<std::size_t> sum = 0;
    parallel_for(1000, 4, [&](std::size_t i, int) { sum += i; });
    CHECK(sum == 499'500);
    CHECK(error_of([] {
              parallel_for(1000, 4, [](std::size_t i, int) {
                  if (i >= 400) throw Error({}, std::to_string(i), "");
              });
          }) == "400");
}

TEST_CASE("outputs that would be one file on some system are refused") {
    const auto refusal = [](const std::string& one, const std::string& other) {
        const Folder folder;
        Session session;
        for (const std::string& name : {one, other})
            session.write(folder / name, [](Output& out) { out.write("x"); });
        return error_of([&] { session.commit(); });
    };
    CHECK(refusal("Cave.wbk", "cave.wbk") == Containing{"only in letter case"});
    CHECK(refusal("A/x.wbk", "a/x.wbk") == Containing{"only in letter case"});
    CHECK(refusal("ÉŁΩЖЁ.wbk", "éłωжё.wbk") == Containing{"only in letter case"});
    CHECK(refusal("a.json", "a.json/b.csv") == Containing{"the folder of another"});
    CHECK(refusal("é.wbk", "e.wbk") == "no error");
    CHECK(refusal("ł.wbk", "ń.wbk") == "no error");
}

TEST_CASE("a flag is idle only if no map obeys it") {
    Session session;
    session.flag_idle("--a", {{"two"}, "idle", ""});
    session.fork(1).flag_idle("--a", {{"one"}, "idle", ""});
    session.flag_idle("--b", {{"one"}, "idle", ""});
    session.fork(1).flag_obeyed("--b");
    const std::vector<Error> idle = session.take_idle_flags();
    REQUIRE(idle.size() == 1);
    CHECK(idle[0].place().file == "one");
    CHECK(session.take_idle_flags().empty());
}

}  // namespace walkbake::test
