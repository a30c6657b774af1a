#pragma once

#include <nlohmann/json.hpp>

#include "core/crew.h"
#include "core/csv.h"
#include "core/team.h"
#include "query/rays.h"
#include "terrain/shadows/relief.h"
#include "world/world.h"

namespace earthrise::analysis {

using Path = std::filesystem::path;

/// What all analyses are told.
struct Terms {
  /// The analysis, and its options as the user gave them.
  std::string name;
  std::map<std::string, std::string> words;
  std::vector<Path> sources;
  /// All files that it reads, besides rasters and kernels.
  std::vector<Path> inputs;
  /// Where results go; empty for nowhere.
  Path folder;
  /// A scene's made-up craters, rocks and pads count.
  bool detail = false;
  size_t memory = size_t{2} << 30;
  /// 0 for all cores.
  unsigned threads = 0;
  /// Told of 1, 2 and so on, up to `all`.
  std::function<void(size_t done, size_t all, const char* unit)> on_progress;
};

/// One analysis of one world. All that uses it may throw InputError, or Stopped once `stop` is set.
class Study {
 public:
  /// `team`, `stop` and `log` must outlive this.
  Study(std::vector<command::Command> commands, Terms terms, Team& team, const std::atomic<bool>& stop,
        Log& log);

  [[nodiscard]] const Terms& terms() const { return terms_; }
  [[nodiscard]] const terrain::Ground& ground() const { return *scene_.world().ground; }
  [[nodiscard]] const Body& body() const { return ground().planet().body(); }
  /// With its entities where they start, and without them.
  [[nodiscard]] const query::Scene& scene() const { return scene_; }
  [[nodiscard]] const query::Scene& bare_scene() const { return bare_scene_; }
  [[nodiscard]] terrain::Relief& relief() const { return *relief_; }
  [[nodiscard]] const Crew& crew() const { return crew_; }
  [[nodiscard]] Team& team() const { return team_; }
  [[nodiscard]] Log& log() const { return log_; }

  /// Shares jobs among this process's threads, and shows their progress.
  void share(size_t count, const char* unit, const std::function<void(size_t)>& job) const;
  /// Changes with anything that a result depends on.
  [[nodiscard]] std::string key() const;

  /// Where to write a result. It is noted in the record, and an older record goes. These four are for one
  /// thread at a time.
  [[nodiscard]] Path output(const std::string& name);
  void write_table(const std::string& name, const std::vector<std::vector<csv::Cell>>& rows);
  /// Adds to what the record says of the results.
  void note(const std::string& name, nlohmann::ordered_json value) { record_[name] = std::move(value); }
  /// Writes the record, which tells that the results beside it are whole.
  void finish();

 private:
  Terms terms_;
  Team& team_;
  Log& log_;
  Crew crew_;
  world::World world_;
  query::Rays rays_;
  query::Scene scene_;
  query::Scene bare_scene_;
  std::unique_ptr<terrain::Relief> relief_;
  nlohmann::ordered_json record_;
  std::string key_;
};

}  // namespace earthrise::analysis
