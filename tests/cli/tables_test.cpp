// Queries and input logs as spreadsheets and pandas write them.
#include "support/catch.hpp"
#include "support/program.hpp"

namespace walkbake::test {
namespace {

struct Lawn : Folder {
    Lawn() {
        write_png("lawn.png", Bitmap({40, 40}));
        write("lawn.level.json", R"({"layers": ["lawn.png"], "cell": 1, "bodies": {"dot": "1x1"},
                                     "points": {"gate, \"old\"": [1, 2], "well": [30, 4]}})");
    }

    Outcome ask(const std::string& table, const std::string& source = "q.csv") const {
        write("q.csv", table);
        return run(*this, {"path", "lawn.level.json", "--queries", source}, table);
    }

    Outcome play(const std::string& table) const {
        write("log.csv", table);
        return run(*this, {"replay", "lawn.level.json", "--trace", "log.csv", "--start", "20,20"});
    }
};

}  // namespace

TEST_CASE("a table of queries means the same however it was written") {
    const Lawn lawn;
    const std::string expected = lawn.ask("1 2 30 4\n").out;
    REQUIRE(expected == Containing{"\"waypoints\":[[1,2],"});
    for (const std::string table : {
             "name,x1,y1,x2,y2,note\nRoom 20,1,2,30,4,\n",
             "name,x1,y1,x2,y2\n\"boss, \"\"big\"\"\nroom\",1,2,30,4\n,,,,\n",
             ",x1,y1,x2,y2\n0,1.0,2.0,30.0,4.0\n",
             "id,x1,y1,x2,y2\n,1,2,30,4\n",
             "name,x1,y1,x2,y2\n# it's \"open, this\n#7,1,2,30,4\n",
             "#,From X,From Y,To X,To Y,note\n1,1,2,30,4,door #2\n",
             "# x1,y1,x2,y2\n1.000000e+00,2.000000e+00,3.000000e+01,4.000000e+00\n",
             "# from here to there\n1,2,30,4\n",
             "Routes from start to exit\n\nx2,y2,x1,y1\n30,4,1,2 # near, very\nx2,y2,x1,y1\n",
             "sep=;\nx1;y1;x2;y2\n1,5;2,125;30,9;4\n",
             "1,5;2,25;30;4\n",
             "name\tx1\ty1\tx2\ty2\n\t1\t2\t30\t4\n",
             "name x1 y1 x2 y2\n\"boss room\"  1 2 30 4\n",
             "(x1,y1) (x2,y2)\n(1,2) (30,4)\n",
             "from,to\n\"gate, \"\"old\"\"\",well\n",
             "from;to\n1,2;well\n",
             "{\"from\": [1.99, 2.5], \"to\": [30.25, 4]}\n",
         }) {
        CAPTURE(table);
        const Outcome outcome = lawn.ask(table);
        CHECK(outcome.err == "");
        CHECK(outcome.out == expected);
        CHECK(lawn.ask(table, "-").out == expected);
    }
}

TEST_CASE("a row of queries that may be misread is refused") {
    const Lawn lawn;
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"name,x1,y1,x2,y2,note\nRoom,20,1,2,30,4,\n", "q.csv:2: this row has 7 values for 6 columns"},
        {"name x1 y1 x2 y2 cost\n1 2 30 4 9\n", "5 values for 6 columns"},
        {"n,x1,y1,x2,y2\n\"a\nb\",1,2,30,4\n7,1,,30,4\n", "q.csv:4: a coordinate is missing"},
        {"0,1,,30,4\n", "a cell of this row is empty"},
        {"n,x1,y1,x2,y2\n\"open,1,2,30,4\nb,1,2,30,4\n", "q.csv:2: this quote is never closed"},
        {"x1,y1,x2,y2\n\"1,002\",2,30,4\n", "may be thousands or a fraction"},
        {"x1,y1,x2,y2\n#N/A,2,30,4\n", "is not a coordinate"},
        {"from,to\nwell,\n", "a place is missing"},
        {"-0.5 2 30 4\n", "outside the map"},
    }));
    CAPTURE(text);
    const Outcome outcome = lawn.ask(text);
    CHECK(outcome.status == 2);
    CHECK(outcome.err == Containing{message});
}

TEST_CASE("a quoted cell may go on in what a pipe brings later") {
    const Lawn lawn;
    const Outcome outcome =
        shell(lawn, "{ printf 'n,x1,y1,x2,y2\\n\"a\\n'; sleep 0.3; echo 'b\",1,2,30,4'; } |"
                    "walkbake path lawn.level.json --queries -");
    CHECK(outcome.out == lawn.ask("1 2 30 4").out);
}

TEST_CASE("a stray byte in a pipe is refused at its line") {
    const Lawn lawn;
    const Outcome outcome = shell(lawn, "{ echo 1 2 30 4; sleep 0.3; printf '\\n1 2 30 4 # caf\\351\\n'; } |"
                                        "walkbake path lawn.level.json --queries -");
    CHECK(outcome.status == 2);
    CHECK(outcome.err == Containing{"standard input:3: this is not UTF-8 text; save it as UTF-8"});
}

TEST_CASE("an input log may have an index, notes and quotes") {
    const Lawn lawn;
    const Outcome clean = lawn.play("frame,keys\n1,left\n3,\n4,down\n");
    REQUIRE(clean.status == 0);
    for (const std::string table : {
             ",frame,keys\n0,1.0,left\n1,3.0,\n2,4.0,down\n",
             "note,frame,keys\n#1 go,1,left\n\"stop,\n\"\"now\"\"\",3,\n5\" gap,4,down\n",
             "# frame,dx,dy\n1,-1,0\n3,0,0\n4,0,\"1,0\"\n",
         }) {
        CAPTURE(table);
        CHECK(lawn.play(table).json().at("actors").items().at(0).at("end").point() ==
              clean.json().at("actors").items().at(0).at("end").point());
    }
    CHECK(lawn.play("note,frame,keys\n\"a\nb\",1,left\n\"c,2,up\n").err ==
          Containing{"log.csv:4: this quote"});
}

}  // namespace walkbake::test
