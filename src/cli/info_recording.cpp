#include "cli/info_recording.h"

#include "command/fields.h"
#include "record/recording.h"
#include "runtime/sources.h"

namespace earthrise::cli {
namespace {
namespace summary {

using Json = nlohmann::ordered_json;

/// What a recording's commands come to.
struct Tally {
  int64_t commands = 0;
  std::optional<RunTime> first;
  std::map<int, int64_t> by_kind;
  /// Those with no name are told apart by their order.
  std::vector<command::Entity> entities;
  std::unordered_map<std::string, size_t> place_of_name;

  void add_entity(const command::Command& command) {
    const command::Entity& change = command.entity();
    if (!command.has_entity() || change.remove()) return;
    const auto known = place_of_name.find(change.name());
    if (known == place_of_name.end() && entities.size() == world::most_entities) return;
    const size_t place = known != place_of_name.end() ? known->second : entities.size();
    if (place == entities.size()) entities.emplace_back().set_name(change.name());
    if (!change.name().empty()) place_of_name[change.name()] = place;
    if (change.has_index()) entities[place].set_index(change.index());
    if (change.has_main()) entities[place].set_main(change.main());
    if (change.has_model()) entities[place].set_model(change.model());
    if (change.has_shape() && command::Shape_IsValid(change.shape()))
      entities[place].set_shape(change.shape());
  }

  /// Returns the number of the last one that it could read.
  int64_t add_after(int64_t number, const record::Recording& recording) {
    for (std::vector<record::Logged> some; !(some = recording.commands_after(number)).empty();
         number = some.back().number) {
      first = first.value_or(some.front().time);
      commands += std::ssize(some);
      for (const record::Logged& logged : some) {
        ++by_kind[logged.command.kind_case()];
        add_entity(logged.command);
      }
    }
    return number;
  }
};

Json json_of(const std::vector<command::Entity>& entities) {
  Json list = Json::array();
  for (const command::Entity& entity : entities) {
    list.push_back({{"name", entity.name()},
                    {"index", entity.has_index() ? entity.index() : -1},
                    {"main", entity.main()},
                    {"model", world::ModelChoice().after(entity).name}});
    if (entity.has_shape()) list.back()["shape"] = command::choice_word(entity, "shape");
  }
  return list;
}

Json json_of(const std::vector<record::DataFile>& files) {
  constexpr std::array states{"same", "unchecked", "changed", "missing"};
  Json list = Json::array();
  for (const auto& [kind, path, state] : files)
    list.push_back(
        {{"file", path.string()}, {"kind", kind}, {"state", states.at(static_cast<size_t>(state))}});
  return list;
}

}  // namespace summary
}  // namespace

nlohmann::ordered_json describe_recording(const Path& file, Log& log) {
  const record::Recording recording(file, log);
  summary::Tally tally;
  for (const command::Command& command : recording.opening().commands) tally.add_entity(command);
  int64_t reached = tally.add_after(0, recording);
  int64_t snapshots = 0;
  for (const record::Mark& mark : recording.marks()) {
    if (!recording.snapshot_at(mark)) continue;
    ++snapshots;
    if (mark.number > reached) reached = tally.add_after(mark.number, recording);
  }
  summary::Json kinds = summary::Json::object();
  for (const auto& [kind, count] : tally.by_kind) {
    const auto* field = command::Command::descriptor()->FindFieldByNumber(kind);
    kinds[field != nullptr ? field->name() : "unknown"] = count;
  }
  return {{"kind", "recording"},
          {"version", recording.version()},
          {"began", to_string(recording.began())},
          {"length_s", to_seconds(recording.length())},
          {"ended_cleanly", recording.has_ended()},
          {"commands", tally.commands},
          {"commands_by_kind", kinds},
          {"first_command_s", tally.first ? summary::Json(to_seconds(*tally.first)) : summary::Json()},
          {"snapshots", snapshots},
          {"entities", summary::json_of(tally.entities)},
          {"data_files", summary::json_of(recording.files())}};
}

nlohmann::ordered_json describe_track(const Path& file) {
  constexpr std::array frames{"geodetic", "body-fixed", "j2000"};
  const link::Track track = runtime::load_track(file);
  summary::Json json{{"kind", "track"}, {"frame", frames.at(static_cast<size_t>(track.frame))}};
  if (track.frame != link::Track::Frame::geodetic)
    json["body"] = link::body_of(track) == BodyKind::moon ? "moon" : "earth";
  if (track.is_utc) json["utc"] = to_string(Utc{track.start()});
  json["length_s"] = track.end() - track.start();
  for (const auto& [index, rows] : track.rows) {
    json["entities"].push_back({{"index", index},
                                {"rows", rows.size()},
                                {"from_s", rows.front().time - track.start()},
                                {"to_s", rows.back().time - track.start()}});
  }
  return json;
}

}  // namespace earthrise::cli
