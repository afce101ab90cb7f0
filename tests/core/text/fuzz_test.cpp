#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <string>
#include <vector>

#include "core/text/attribute_table.h"
#include "core/text/date.h"
#include "core/text/header.h"
#include "core/text/history.h"
#include "core/text/matrix_reader.h"
#include "core/text/preview.h"
#include "core/text/row_collector.h"
#include "tests/core/fuzzing.h"
#include "tests/core/support.h"

namespace lowrank::testing {
namespace {

template <typename List>
const auto& oneOf(const List& list, Random& random) {
  return list[random.below(static_cast<Index>(list.size()))];
}

// A sound file of some layout, with a few pieces put in, cut out or repeated.
std::string damagedFile(Random& random) {
  static const std::vector<std::string> files{
      "user,item,rating,date\na,x,4.5,2024-01-02\nb,y,3,1/2/2024\n",
      "Title\n\nname;A;B;C;Total\nann;5;;4,5;9\nbob;;2;1;3\nTotal;5;2;5;12\n",
      "5,3,0,1,1,2,3,4\n4,0,0,1,1,2,3,4\n1,1,0,5,1,2,3,4\n1,0,0,4,1,2,3,4\n0,1,5,4,1,2,3,4\n",
      ",0,1,2\n0,5,,4\n1,,2,\n",
      "milk,jam\ntea\njam,tea,egg\negg\n",
      "1:\n7,3,2005-09-06\n8,5,2005-05-13\n20:\n7,4,2004-01-02\n",
      "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 4.5\n3 3 2\n",
      "%%MatrixMarket matrix array integer skew-symmetric\n3 3\n1\n2\n3\n",
      "id,title,genres,new,price\n1,Up (2009),a|b,1,9\n2,Heat (1995),b,0,3\n3,Jaws (1975),a,1,4\n",
      "Name,Year,Rating\nUp,2009,4.5\nHeat,1995,\n"};
  static const std::vector<std::string> pieces{
      ",",  ",,", "\n",   "\n\n", "\r",  ";",    "\t",   " ",     "::",   ":",
      "\"", "|",  "%",    "#",    "(",   "0",    "1",    "99",    "-",    ".",
      "e9", "NA", "NULL", "NaN",  "inf", "user", "item", "Total", "\xFF", std::string(1, '\0')};
  std::string text = oneOf(files, random);
  for (Index edits = random.below(5); edits > 0; --edits) {
    const Index at = random.below(static_cast<Index>(text.size() + 1));
    const Index edit = random.below(4);
    if (edit == 0) text.erase(at, random.below(30));
    if (edit == 1) text.insert(at, text.substr(random.below(at + 1), random.below(20)));
    if (edit > 1) text.insert(at, oneOf(pieces, random));
  }
  return text;
}

ReadOptions anyOptions(Random& random) {
  ReadOptions options{};
  const auto sometimes = [&] { return random.below(6) == 0; };
  options.skipBadRows = random.below(2) == 0;
  if (sometimes()) options.layout = static_cast<Layout>(random.below(3));
  if (sometimes()) options.header = random.below(2) == 0;
  if (sometimes()) options.origin = static_cast<Origin>(random.below(3));
  if (sometimes()) options.ignoreColumns.push_back({.name = {}, .index = random.below(3)});
  if (sometimes())
    options.columns[oneOf(allRoles, random)] = {.name = {}, .index = random.below(4)};
  if (sometimes()) options.missing = {"0"};
  if (!sometimes()) options.blank = static_cast<Blank>(random.below(2));
  return options;
}

bool allFinite(const std::vector<float>& values) {
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

bool isSound(const SparseRows& rows) {
  return std::ranges::is_sorted(rows.starts) && rows.size() == rows.values.size() &&
         allFinite(rows.values) &&
         std::ranges::all_of(rows.columns, [&](Index column) { return column < rows.columnCount; });
}

// Gives how many files it took.
template <typename Input>
int fuzz(auto check) {
  Random random(11);
  int accepted = 0;
  for (int round = 0; round < fuzzRounds(); ++round) {
    const std::string text = damagedFile(random);
    CAPTURE(round, text);
    try {
      Input input(anyOptions(random), isText);
      input.push(text);
      check(input);
      ++accepted;
    } catch (const Error& error) {
      REQUIRE(error.code() != ErrorCode::BadModel);
    }
  }
  return accepted;
}

// Long enough for threads to share, with every kind of line that they must leave alone.
std::string largeFile(const std::string& delimiter, Random& random) {
  static const std::vector<std::string> odd{"",
                                            " 7",
                                            "007",
                                            "\"7\"",
                                            R"("a""b")",
                                            "\"a b\"",
                                            "\"x\n1\"",
                                            "NA",
                                            "user",
                                            "1e1",
                                            "-0",
                                            "4.",
                                            ".5",
                                            "1.250",
                                            "é",
                                            "12345678",
                                            "a:b",
                                            "7\" disk",
                                            "\"a" + delimiter + "b\"",
                                            "\"a\"b",
                                            std::string(100, 'x'),
                                            "99",
                                            "2024-02-30",
                                            "2024-02-03",
                                            "2024-02-03 04:05:06",
                                            "123456789012"};
  const std::string header =
      "user" + delimiter + "item" + delimiter + "rating" + delimiter + "time";
  std::string text = header + "\n";
  for (Index row = 0; row < 12'000; ++row) {
    const Index user = row / 9;
    std::array<std::string, 4> cells{
        user % 3 == 0 ? "a rather long name" + std::to_string(user) : std::to_string(user),
        std::to_string(random.below(900)), decimal(random.below(10) / 2.0),
        std::to_string(999'999'000 + row)};
    if (delimiter == " ") std::erase(cells[0], ' ');
    if (row > 1000 && random.below(20) == 0) cells[random.below(4)] = oneOf(odd, random);
    for (const std::string& cell : cells) text += (&cell == cells.data() ? "" : delimiter) + cell;
    text += row > 1000 && random.below(50) == 0
                ? oneOf(std::vector<std::string>{"\r\n", "\r", "\n\n", delimiter + "\n",
                                                 "\n" + header + "\n"},
                        random)
                : "\n";
  }
  return text;
}

}  // namespace

TEST_CASE("fuzz: any file gives sound ratings or an error of ours") {
  CHECK(fuzz<Reader>([](Reader& reader) {
          const Ratings ratings = reader.finish().ratings;
          REQUIRE(isSound(ratings.byUser));
          REQUIRE(std::ranges::count(rowCounts(ratings.byUser), 0) == 0);
          REQUIRE(ratings.byUser.columnCount == ratings.items.size());
        }) > 300);
}

TEST_CASE("fuzz: any file gives a sound matrix or an error of ours") {
  CHECK(fuzz<MatrixReader>([](MatrixReader& reader) {
          const ReadMatrix matrix = reader.finish();
          REQUIRE(matrix.data.size() == (matrix.indptr.empty()
                                             ? std::size_t{matrix.rows} * matrix.columns
                                             : matrix.indptr.back()));
          REQUIRE(std::ranges::none_of(matrix.data, [](float value) { return std::isinf(value); }));
          REQUIRE((matrix.rowNames.size() == 0 || matrix.rowNames.size() == matrix.rows));
        }) > 100);
}

TEST_CASE("fuzz: any file gives sound attributes, a history or a preview, or an error of ours") {
  CHECK(fuzz<CellReader>([](CellReader& reader) {
          const Attributes attributes = toAttributes(reader.finish(), reader.options()).attributes;
          REQUIRE(isSound(attributes.features));
          REQUIRE(attributes.features.rowCount() == attributes.ids.size());
          REQUIRE(attributes.features.columnCount == attributes.groups.size());
        }) > 300);
  CHECK(fuzz<CellReader>([](CellReader& reader) {
          const HistoryRows history =
              toHistory(reader.finish(), reader.options(), Range{.low = 1, .high = 5});
          REQUIRE(history.values.size() == history.ids.size());
        }) > 100);
  CHECK(fuzz<Previewer>([](Previewer& reader) {
          const Preview preview = reader.finish();
          REQUIRE(preview.rows.size() <= 20);
        }) > 1000);
}

TEST_CASE("reading in bulk, on threads, agrees with reading a row at a time") {
  Random random(12);
  ThreadPool pool(3);
  for (const std::string delimiter : {",", "\t", "::", " ", ",\t", "§"}) {
    const std::string text = largeFile(delimiter, random);
    ReadOptions options{};
    options.delimiter = delimiter;
    options.skipBadRows = true;
    options.missing = {"99"};
    Reader reader(options, isText);
    reader.useThreads(pool);
    reader.push(text);
    const ReadResult bulk = reader.finish();

    RowCollector collector(findTable(takeSample(text, true, options, Spaces::MaySplit), options),
                           options, isText);
    Tokenizer tokenizer(delimiter);
    tokenizer.feed(text, true);
    while (tokenizer.next()) collector.add(tokenizer.cells(), tokenizer.line());
    ThreadPool one(1);
    const ReadResult single = collector.finish(one);

    CAPTURE(delimiter);
    CHECK(std::ranges::equal(listed(bulk.ratings), listed(single.ratings)));
    CHECK(
        std::ranges::equal(bulk.ratings.times, single.ratings.times, [](double one, double other) {
          return one == other || (std::isnan(one) && std::isnan(other));
        }));
    CHECK(bulk.report.rows == single.report.rows);
    for (const auto skipped : {&ReadReport::bad, &ReadReport::unrated, &ReadReport::blankId,
                               &ReadReport::repeatedHeader}) {
      CHECK((bulk.report.*skipped).count == (single.report.*skipped).count);
      CHECK((bulk.report.*skipped).lines == (single.report.*skipped).lines);
    }
  }
}

TEST_CASE("the short ways to read numbers and dates agree with the full ones") {
  Random random(13);
  for (int round = 0; round < 20'000; ++round) {
    std::string number(1 + random.below(16), ' ');
    for (char& byte : number) byte = oneOf(std::string_view("0123456789012345678901234.-"), random);
    if (const double simple = parseSimple(number); !std::isnan(simple))
      REQUIRE(simple == std::strtod(number.c_str(), nullptr));
    std::string date =
        std::string("2024-02-19T13:45:06.000Z").substr(0, oneOf(std::array{10, 19, 24}, random));
    date[random.below(static_cast<Index>(date.size()))] =
        oneOf(std::string_view("0123456789 -"), random);
    CAPTURE(date);
    if (const double iso = parseIsoDate(date); !std::isnan(iso))
      REQUIRE(iso == parseDate(date).dayFirst);
  }
}

}  // namespace lowrank::testing
