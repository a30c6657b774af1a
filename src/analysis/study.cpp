#include "analysis/study.h"

#include <zlib.h>

#include "command/schema.pb.h"
#include "core/error.h"
#include "core/files.h"
#include "terrain/surface/layers.h"
#include "world/advance.h"
#include "world/spacecraft.h"

namespace earthrise::analysis {
namespace {
namespace studying {

constexpr int record_version = 1;
/// A thread holds a tile's horizons and heights.
constexpr size_t memory_of_thread = size_t{48} << 20;

unsigned threads_for(const Terms& terms, const std::atomic<bool>& stop) {
  return static_cast<unsigned>(
      std::clamp<size_t>(terms.memory / 2 / memory_of_thread, 1, Crew(terms.threads, stop).threads()));
}

std::span<const command::Command> measured(std::vector<command::Command>& commands, const Terms& terms,
                                           Log& log) {
  bool has_detail = false;
  for (command::Command& command : commands) {
    if (!command.has_terrain()) continue;
    has_detail |= command.terrain().has_detail();
    command.mutable_terrain()->clear_drape();
    if (!terms.detail) command.mutable_terrain()->clear_detail();
  }
  if (has_detail && !terms.detail)
    log.say("earthrise: the scene's <detail> is left out. Add --detail to count it.");
  if (!has_detail && terms.detail)
    throw InputError("--detail: the sources have no <detail>. Add one to the scene's <terrain>.");
  return commands;
}

std::shared_ptr<const world::Snapshot> without_entities(const world::Snapshot& world) {
  auto bare = std::make_shared<world::Snapshot>(world);
  bare->entities.clear();
  return bare;
}

std::string checksum_of(std::string_view bytes) {
  return fmt::format("{:08x}", crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string text_of(const nlohmann::ordered_json& json) {
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace studying
}  // namespace

Study::Study(std::vector<command::Command> commands, Terms terms, Team& team, const std::atomic<bool>& stop,
             Log& log)
    : terms_(std::move(terms)),
      team_(team),
      log_(log),
      crew_(studying::threads_for(terms_, stop), stop),
      world_(studying::measured(commands, terms_, log),
             {.memory_budget = terms_.memory / 6, .cache = cache_folder()}, log),
      rays_(log, terms_.memory / 6),
      scene_(rays_, world::advanced_to(world_.snapshot(), {}, log), {}),
      bare_scene_(rays_, studying::without_entities(scene_.world()), {}),
      relief_(std::make_unique<terrain::Relief>(ground(), terrain::Filter::bilinear, terms_.memory / 6)) {
  if (!scene_.world().has_planet)
    throw InputError("this scene has no planet, so there is no terrain to analyze.");
  record_ = {{"version", studying::record_version},
             {"program", "earthrise " EARTHRISE_VERSION},
             {"analysis", terms_.name},
             {"options", terms_.words},
             {"body", body().name},
             {"rasters", nlohmann::json::array()}};
  for (const terrain::Raster* raster : ground().layers().rasters(terrain::Role::elevation))
    record_["rasters"].push_back({{"file", raster->source.path.string()},
                                  {"resolution_m", raster->place.resolution()},
                                  {"fingerprint", raster->fingerprint}});
  for (const sky::Kernel& kernel : world::kernels_of(commands)) {
    std::error_code ignored;
    record_["kernels"].push_back(
        {{"file", kernel.file.string()},
         {"bytes", file_size(kernel.file, ignored)},
         {"changed", last_write_time(kernel.file, ignored).time_since_epoch().count()}});
  }
  for (const Path& input : terms_.inputs) {
    nlohmann::ordered_json& noted =
        record_["inputs"].emplace_back(nlohmann::ordered_json{{"file", input.string()}});
    if (std::error_code ignored; is_regular_file(input, ignored))
      noted["crc32"] = studying::checksum_of(read_file(input));
  }
  std::string said;
  for (const command::Command& command : commands) said += command.SerializeAsString();
  key_ = studying::checksum_of(studying::text_of(record_)) + studying::checksum_of(said);

  if (terms_.folder.empty() || !team.leads()) return;
  std::error_code error;
  create_directories(terms_.folder, error);
  if (error)
    throw InputError("{}: cannot make this folder: {}. Choose another with -o.", terms_.folder.string(),
                     error.message());
  require_writable(terms_.folder / (terms_.name + ".json"));
}

void Study::share(size_t count, const char* unit, const std::function<void(size_t)>& job) const {
  crew_.share(count, job, [&](size_t done) {
    if (terms_.on_progress && count > 1) terms_.on_progress(done, count, unit);
  });
}

std::string Study::key() const { return key_; }

Path Study::output(const std::string& name) {
  Path file = terms_.folder / name;
  std::vector<Path> inputs = terms_.inputs;
  for (const terrain::Raster* raster : ground().layers().rasters(terrain::Role::elevation))
    inputs.push_back(raster->source.path);
  std::error_code ignored;
  for (const Path& input : inputs) {
    if (equivalent(input, file, ignored))
      throw InputError("{}: this is an input, and would be lost. Choose another folder with -o.",
                       file.string());
  }
  // An older record must not vouch for a mixture of old results and new.
  if (!record_.contains("files")) remove(terms_.folder / (terms_.name + ".json"), ignored);
  record_["files"].push_back(name);
  return file;
}

void Study::write_table(const std::string& name, const std::vector<std::vector<csv::Cell>>& rows) {
  std::string text;
  for (const std::vector<csv::Cell>& row : rows) text += csv::format_row(row, {});
  write_file(output(name), text);
}

void Study::finish() {
  if (terms_.folder.empty() || !team_.leads()) return;
  if (record_.contains("files"))
    std::ranges::sort(record_["files"].get_ref<nlohmann::ordered_json::array_t&>());
  const std::string text = studying::text_of(record_);
  write_file(output(terms_.name + ".json"), text);
}

}  // namespace earthrise::analysis
