#include <unistd.h>

#include <cstdlib>

#include "core/files.h"
#include "core/log.h"
#include "core/text.h"
#include "core/utc.h"
#include "support/files.h"

namespace earthrise {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::input_error_of;
using ::testing::Optional;
using testing::TempDir;

// Expected instants are from `date -u -d TEXT +%s`.
TEST(Utc, ReadsIsoDatesWithAndWithoutTimesAndOffsets) {
  EXPECT_EQ(parse_utc("2026-06-21T18:00:00Z"), Utc{1782064800});
  EXPECT_EQ(parse_utc(" 2026-06-21 20:00+02:00 "), Utc{1782064800});
  EXPECT_EQ(parse_utc("2026-06-21T10:30:00.25-0730"), Utc{1782064800.25});
  EXPECT_EQ(parse_utc("2024-02-29"), Utc{1709164800});
  EXPECT_EQ(parse_utc("1969-07-20T20:17:40Z"), Utc{-14182940});
}

TEST(Utc, RefusesDatesThatDoNotExistOrAreAmbiguous) {
  for (const char* text : {"", "2026-02-29", "2026-06-21T24:00", "01/02/2026", "2026-06-21T18:00 CET"}) {
    EXPECT_FALSE(parse_utc(text)) << text;
  }
}

TEST(Utc, PrintsRoundedDownEvenBefore1970) {
  EXPECT_EQ(to_string(Utc{1782064800.9}), "2026-06-21T18:00:00Z");
  EXPECT_EQ(to_string(Utc{-0.5}), "1969-12-31T23:59:59Z");
}

TEST(Files, WritingReplacesTheWholeFileAndLeavesNoDraft) {
  const TempDir dir;
  const std::string bytes = std::string(200000, '\0') + "end";
  write_file(dir / "a", bytes);
  EXPECT_EQ(read_file(dir / "a"), bytes);
  write_file(dir / "a", "short");
  EXPECT_EQ(read_file(dir / "a"), "short");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir.path()), {}), 1);
}

TEST(Files, WritingGoesThroughALink) {
  const TempDir dir;
  std::filesystem::create_symlink(dir.write("target", "old"), dir / "link");
  write_file(dir / "link", "new");
  EXPECT_EQ(read_file(dir / "target"), "new");
}

TEST(Files, FailuresNameTheFileAndTheReason) {
  const TempDir dir;
  const auto lost = dir / "no/file";
  const auto names_both = AllOf(HasSubstr(lost.string()), HasSubstr("No such file"));
  EXPECT_THAT(input_error_of([&] { std::ignore = read_file(lost); }), names_both);
  EXPECT_THAT(input_error_of([&] { write_file(lost, "x"); }), names_both);
  EXPECT_THAT(input_error_of([&] { require_writable(lost); }), names_both);
  EXPECT_THAT(input_error_of([&] { std::ignore = read_file(dir.path()); }), HasSubstr("Is a directory"));
  EXPECT_THAT(input_error_of([&] { require_writable(dir.path()); }), HasSubstr("this is a folder"));
  EXPECT_NO_THROW(require_writable(dir / "new"));
}

TEST(Files, TheCacheFollowsXdgThenHome) {
  const auto check = [] {
    setenv("HOME", "/home/ada", 1);
    setenv("XDG_CACHE_HOME", "/fast", 1);
    const bool xdg = cache_folder() == "/fast/earthrise";
    setenv("XDG_CACHE_HOME", "", 1);
    _exit(xdg && cache_folder() == "/home/ada/.cache/earthrise" ? 0 : 1);
  };
  EXPECT_EXIT(check(), ::testing::ExitedWithCode(0), "");
}

TEST(Log, WarnsOfEachTopicOnceAndCutsOffAFlood) {
  std::vector<std::string> lines;
  Log log([&](const std::string& line) { lines.push_back(line); });
  log.say("ready");
  log.warn_once("tile", "first");
  log.warn_once("tile", "second");
  EXPECT_THAT(lines, ElementsAre("ready", "earthrise: warning: first"));
  for (int topic = 0; topic < 5000; ++topic) log.warn_once(std::to_string(topic), "again");
  EXPECT_LT(lines.size(), 1000);
  EXPECT_THAT(lines.back(), HasSubstr("not shown"));
}

TEST(Text, ReadsNumbersAsPeopleWriteThem) {
  const std::vector<std::pair<const char*, double>> cases{
      {" +1.5 ", 1.5},     {"\u22122e3", -2000},     {".5", 0.5},
      {"1,5", 1.5},        {"0,125", 0.125},         {"1,234.5", 1234.5},
      {"1.234,5", 1234.5}, {"1\u00A0234,5", 1234.5}, {"1.234", 1.234}};
  for (const auto& [text, number] : cases) EXPECT_EQ(parse_number(text), number) << text;
}

TEST(Text, RefusesWhatIsNotCertainlyAFiniteNumber) {
  for (const char* text :
       {"", "-", ".", "nan", "inf", "1e999", "--1", "+-1", "1,500", "12m", "0x10", "1 2", "1.2.3"}) {
    EXPECT_FALSE(parse_number(text)) << text;
  }
}

TEST(Text, ReadsListsWithAnySeparatorThatIsUnambiguous) {
  for (const char* text : {"46.9,-8.5,300", "46.9, -8.5, 300", "46.9 -8.5\t300", "46,9;-8,5;300",
                           "46,9 -8,5 300", "46,900; -8,500; 300", "46,9, -8,5, 300"}) {
    EXPECT_THAT(parse_numbers(text, 3), Optional(ElementsAre(46.9, -8.5, 300))) << text;
  }
  for (const char* text : {"46,9,-8,5,300", "46.9,-8.5", "1,,2", "46.900; 8.500; 3,000", "1,2,x"}) {
    EXPECT_FALSE(parse_numbers(text, 3)) << text;
  }
}

TEST(Text, SuggestsTheNearestNameAndListsAllWhenNoneIsNear) {
  const std::vector<std::string> names{"main", "model", "pos", "rot"};
  EXPECT_EQ(did_you_mean("modle", names), "Did you mean \"model\"?");
  EXPECT_EQ(nearest_name("Position", names), "pos");
  EXPECT_THAT(did_you_mean("livery", names), HasSubstr("main, model, pos and rot"));
}

TEST(Text, KeepsUtf8AndConvertsWhatIsNot) {
  EXPECT_EQ(ensure_utf8("Zoë", "ISO-8859-1"), "Zoë");
  EXPECT_EQ(ensure_utf8("Zo\xEB \x80"), "Zoë €");
  EXPECT_EQ(ensure_utf8("\xA3odz", "ISO-8859-2"), "Łodz");
}

}  // namespace
}  // namespace earthrise
