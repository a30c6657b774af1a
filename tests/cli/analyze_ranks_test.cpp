#include <csignal>

#include "analyze.h"

namespace earthrise::testing {
namespace {
namespace analyzed_by_ranks {

using ::testing::HasSubstr;

class Ranks : public Analyze {
 protected:
  Ranks() {
    write_dem(folder_ / "hills.tif", {500, 380, "IAU_2015:30135", {-25000, -19000, 25000, 19000}},
              [](double x, double y) { return 200 * std::sin(x / 1700) * std::cos(y / 2300 + x / 9000); });
  }

  Outcome by_three_ranks(const std::string& line) {
    Words words = words_of(
        "mpirun -n 3 --allow-run-as-root --oversubscribe --mca oob_tcp_if_include lo --mca btl self,tcp "
        "--mca btl_tcp_if_include lo --mca pml ob1");
    const Words own = earthrise(words_of(line));
    words.insert(words.end(), own.begin(), own.end());
    return Process(words, folder_).wait();
  }
  [[nodiscard]] std::map<std::string, size_t> files_in(const std::string& name) const {
    std::map<std::string, size_t> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder_ / name))
      files[entry.path().filename()] =
          entry.is_directory() ? 0 : std::hash<std::string>()(read_file(entry.path()));
    return files;
  }
};

TEST_F(Ranks, ThreeGiveTheBytesOfOneProcessAndSoDoesARunThatWasKilled) {
  const std::string line =
      "analyze illumination hills.tif --from 2027-01-01 --to 2027-07-01 --panel 80,30 -o ";
  answer(line + "one");
  ASSERT_EQ(files_in("one").size(), 11U);
  const Outcome shared = by_three_ranks(line + "three --threads 1");
  EXPECT_EQ(shared.status, 0) << shared.err;
  EXPECT_EQ(files_in("three"), files_in("one"));

  Process killed(earthrise(words_of(line + "again --threads 1")), folder_);
  ASSERT_TRUE(eventually([&] { return killed.err().find("tile 1 of") != std::string::npos; }));
  ASSERT_EQ(killed.stop(SIGKILL).status, 128 + SIGKILL);
  for (const auto& [name, hash] : files_in("again")) EXPECT_THAT(name, ::testing::EndsWith(".part"));
  EXPECT_THAT(attempt(line + "again").err, HasSubstr("going on from an earlier run"));
  EXPECT_EQ(files_in("again"), files_in("one"));
}

TEST_F(Ranks, ThreeGiveTheVideoOfOneProcess) {
  folder_.write("ball.xml", R"(<scene><terrain body="none"/><camera at="0,-3,0" look-at="0,0,0"/>
      <scenery><entity shape="sphere" at="0,0,0" colour="red"><rates velocity="1,0,0"/></entity></scenery></scene>)");
  const std::string line = "render ball.xml --duration 1 --fps 7 --size 64x48 --quality basic -o ";
  answer(line + "one.mp4");
  const Outcome shared = by_three_ranks(line + "three.mp4");
  ASSERT_EQ(shared.status, 0) << shared.err;
  EXPECT_TRUE(read_file(folder_ / "one.mp4") == read_file(folder_ / "three.mp4"));
}

TEST_F(Ranks, AFailureOfTheLeaderEndsThemAll) {
  const Outcome outcome = by_three_ranks("analyze slope hills.tif -o hills.tif/out");
  EXPECT_NE(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("cannot make this folder"));
}

}  // namespace analyzed_by_ranks
}  // namespace
}  // namespace earthrise::testing
