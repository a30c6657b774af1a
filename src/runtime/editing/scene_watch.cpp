#include "runtime/editing/scene_watch.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "command/fields.h"
#include "command/file_names.h"
#include "command/names.h"
#include "core/error.h"
#include "core/text.h"
#include "scene/scene_edit.h"

namespace earthrise::runtime {
namespace {
namespace watching {

using command::Command;
using Commands = std::vector<Command>;

/// Without the places where things are named, which shift with every line that is added.
std::string gist_of(const command::Message& message, bool only_groups = false) {
  std::string gist;
  for (const auto& [word, text, group] : command::said_words(message)) {
    if (group != nullptr || !only_groups)
      gist += fmt::format("{}({})", word, group != nullptr ? gist_of(*group) : text);
  }
  return gist;
}

template <class Predicate>
std::string gist_of(const Commands& commands, const Predicate& counts) {
  std::string gist;
  for (const Command& command : commands) gist += counts(command) ? gist_of(command) : "";
  return gist;
}

/// Whether what `after` does not say would be left over from `before`.
bool leaves_words(const Command& before, const Command& after) {
  const auto said = command::said_words(command::kind_of(after));
  const auto is_nameless = [](const command::Light& it) { return !it.has_name(); };
  return std::ranges::any_of(before.entity().light(), is_nameless) ||
         gist_of(command::kind_of(before), true) != gist_of(command::kind_of(after), true) ||
         std::ranges::any_of(command::said_words(command::kind_of(before)), [&](const command::SaidWord& it) {
           return std::ranges::count(said, it.word, &command::SaidWord::word) == 0;
         });
}

/// Each thing once, with all that is said of it.
Commands merged(const Commands& commands) {
  Commands things;
  std::map<std::pair<int, std::string>, size_t> places;
  for (const Command& command : commands) {
    const auto [place, is_new] =
        places.try_emplace({command.kind_case(), command::name_in(command)}, things.size());
    const bool stands_alone = command.has_terrain() || (command.has_light() && !command.light().has_name());
    is_new || stands_alone
        ? things.push_back(command)
        : command::overwrite(command::kind_of(things[place->second]), command::kind_of(command));
  }
  return things;
}

/// Absent if only a new world will do.
std::optional<Command> undoing(const Command& before, bool is_gone) {
  Command undo;
  if (before.has_weather()) undo.mutable_weather()->set_reset(true);
  if (before.has_terrain_warning()) undo.mutable_terrain_warning()->set_on(false);
  if (before.has_light() && is_gone)
    undo.mutable_light()->set_name(before.light().name()), undo.mutable_light()->set_on(false);
  return undo.kind_case() != Command::KIND_NOT_SET ? std::optional(undo) : command::removal_of(before);
}

/// Absent if only a new world will do.
std::optional<Commands> changes_between(const Commands& before, const Commands& after) {
  const auto is_fixed = [](const Command& it) {
    return it.has_terrain() || it.has_spice() || it.has_frame() || (it.has_light() && !it.light().has_name());
  };
  if (gist_of(before, is_fixed) != gist_of(after, is_fixed)) return {};
  // Overlays are drawn in the order in which they came.
  const bool renews_overlays = gist_of(before, std::mem_fn(&Command::has_overlay)) !=
                               gist_of(after, std::mem_fn(&Command::has_overlay));
  std::map<std::pair<int, std::string>, const Command*> left;
  for (const Command& command : before) left[{command.kind_case(), command::name_in(command)}] = &command;
  Commands removals;
  Commands additions;
  std::set<std::string> gone;
  const auto remove = [&](const Command& command, bool is_gone) {
    const std::optional<Command> undo = undoing(command, is_gone);
    if (undo) removals.push_back(*undo);
    if (command.has_entity()) gone.insert(command.entity().name());
    return undo.has_value();
  };
  Commands kept;
  for (const Command& command : after) {
    const auto old = left.extract({command.kind_case(), command::name_in(command)});
    if (is_fixed(command)) continue;
    const bool is_renewed = command.has_overlay() && renews_overlays;
    const bool is_same = old && gist_of(*old.mapped()) == gist_of(command) && !is_renewed;
    if (old && !is_same && (is_renewed || leaves_words(*old.mapped(), command)) &&
        !remove(*old.mapped(), false))
      return {};
    Command& taken = (is_same ? kept : additions).emplace_back(command);
    // A control stays where the user has put it.
    if (old && taken.overlay().has_value() && old.mapped()->overlay().value() == taken.overlay().value() &&
        old.mapped()->overlay().signal() == taken.overlay().signal())
      taken.mutable_overlay()->clear_value();
    if (taken.has_light() && !taken.light().has_on()) taken.mutable_light()->set_on(true);
  }
  for (const auto& [key, command] : left) {
    if (!is_fixed(*command) && !remove(*command, true)) return {};
  }
  // What an entity carries goes with it.
  for (size_t count = 0; std::exchange(count, gone.size()) != gone.size();) {
    for (const Command& command : kept) {
      if (gone.contains(command.entity().parent()) && gone.insert(command.entity().name()).second)
        additions.push_back(command);
    }
  }
  removals.insert(removals.end(), additions.begin(), additions.end());
  return removals;
}

/// In an order in which the world takes them all, so with parents first. Throws InputError if there is none.
Commands tried_on(world::World world, Commands waiting) {
  world.keep_journal({});
  Commands taken;
  while (!waiting.empty()) {
    std::string problem;
    const size_t count = std::erase_if(waiting, [&](const Command& command) {
      try {
        world.apply(command, {});
      } catch (const InputError& error) {
        if (problem.empty()) problem = error.what();
        return false;
      }
      return taken.push_back(command), true;
    });
    if (count == 0) throw InputError("{}", problem);
  }
  return taken;
}

std::filesystem::path source_of(const Command& command) {
  return command.has_material() ? command.material().named_at() : command.path().named_at();
}

std::map<std::filesystem::path, std::filesystem::file_time_type> times_of(const scene::Scene& scene) {
  std::map<std::filesystem::path, std::filesystem::file_time_type> times;
  std::error_code ignored;
  for (const std::filesystem::path& file : scene.files) times[file] = last_write_time(file, ignored);
  for (const Command& command : scene.commands) {
    if (const std::filesystem::path file = source_of(command); !file.empty())
      times[file] = last_write_time(file, ignored);
  }
  return times;
}

std::string gist_of(const command::Settings& settings) {
  return fmt::format("{}{}", gist_of(settings, false), fmt::join(settings.assets(), "\n"));
}

}  // namespace watching
}  // namespace

SceneWatch::SceneWatch(const Setup& setup, OnChange on_change, Log& log)
    : setup_(setup), on_change_(std::move(on_change)), log_(log) {
  if (setup.scene.files.empty() || !scene::is_scene_file(setup.scene.files.front())) return;
  // The setup's own has what options have added.
  try {
    scene_ = load();
    times_ = seen_ = watching::times_of(*scene_);
  } catch (const InputError& error) {
    log.warn(fmt::format("the scene will not be reloaded: {}", error.what()));
  }
}

scene::Scene SceneWatch::load() const {
  scene::Scene scene = scene::load_scene(setup_.scene.files.front());
  scene::name_entities(scene.commands);
  return scene;
}

bool SceneWatch::follow(const WithWorld& with_world) {
  if (!scene_ || WallClock::now() - looked_ < std::chrono::milliseconds(150)) return false;
  looked_ = WallClock::now();
  const Times now = watching::times_of(*scene_);
  if (std::exchange(seen_, now) != now || now == times_) return false;
  times_ = now;
  try {
    const bool must_reopen = reload(with_world);
    if (has_failed_) report("", with_world);
    return must_reopen;
  } catch (const InputError& error) {
    report(error.what(), with_world);
    return false;
  }
}

bool SceneWatch::reload(const WithWorld& with_world) {
  scene::Scene scene = load();
  const std::optional<watching::Commands> changes =
      watching::gist_of(scene.settings) != watching::gist_of(scene_->settings)
          ? std::nullopt
          : watching::changes_between(watching::merged(scene_->commands), watching::merged(scene.commands));
  if (!changes) {
    if (!setup_.may_reopen)
      throw InputError(
          "{}: this change needs the scene to be opened anew, which would end its recording, trace, "
          "cluster or clients. Start it again.",
          scene.files.front().string());
    std::ignore = world::World(scene.commands, setup_.ground, log_);
    return true;
  }
  std::optional<world::World> trial;
  with_world([&](const world::World& world, RunTime) { trial = world; });
  trial->part_from_copies();
  const watching::Commands ordered = watching::tried_on(std::move(*trial), *changes);
  with_world([&](world::World& world, RunTime now) {
    for (const command::Command& command : ordered) world.apply(command, now);
  });
  on_change_(ordered);
  scene_ = std::move(scene);
  times_.merge(watching::times_of(*scene_));
  std::erase_if(times_,
                [kept = watching::times_of(*scene_)](const auto& it) { return !kept.contains(it.first); });
  log_.say("earthrise: reloaded " + scene_->files.front().string());
  return false;
}

void SceneWatch::report(const std::string& problem, const WithWorld& with_world) {
  has_failed_ = !problem.empty();
  if (has_failed_) log_.warn(problem);
  world::Deeds deeds;
  command::Signal& signal = deeds.set("error.scene", 0);
  has_failed_ ? signal.set_text(ensure_utf8(problem.substr(0, 1000))) : signal.set_remove(true);
  with_world([&](world::World& world, RunTime now) { world.apply(deeds.commands.front(), now); });
}

}  // namespace earthrise::runtime
