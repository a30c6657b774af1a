#include <algorithm>
#include <map>

#include "cli/node_table.h"
#include "cli/picture.h"
#include "cluster/key.h"
#include "cluster/launcher.h"
#include "core/error.h"
#include "core/text.h"
#include "scene/display_words.h"
#include "scene/paths.h"

namespace earthrise::cli {
namespace {
namespace clustering {

using Words = std::vector<std::string>;

void add_words(Words& words, std::string_view text) {
  for (const std::string_view word : split(text, " \t\r\n")) {
    if (!word.empty()) words.emplace_back(word);
  }
}

/// Those of `later` take the place of any with the same name.
Words overridden(const Words& earlier, const Words& later) {
  const auto name_of = [](const std::string& word) { return word.substr(0, word.find('=')); };
  Words words;
  bool is_kept = true;
  for (const std::string& word : earlier) {
    if (word.starts_with("--")) is_kept = std::ranges::count(later, name_of(word), name_of) == 0;
    if (is_kept) words.push_back(word);
  }
  words.insert(words.end(), later.begin(), later.end());
  return words;
}

void warn_of_twins(const command::Cluster& plan, Log& log) {
  std::map<std::string_view, std::string> drawers;
  for (const command::Node& node : plan.node()) {
    for (const std::string_view channel : split(node.channels(), ", ")) {
      if (!channel.empty() && !drawers.emplace(channel, node.name()).second)
        log.warn(fmt::format("nodes {} and {} both draw the channel {}.", quote(drawers.at(channel)),
                             quote(node.name()), quote(channel)));
    }
  }
}

Path folder_of(const Path& file) { return absolute(file).parent_path().lexically_normal(); }

/// The file's words, where the command line has none of its own.
RunArguments leader_of(const command::Cluster& plan, const ClusterArguments& arguments) {
  RunArguments leader = arguments.leader;
  const Path base = arguments.file.parent_path();
  try {
    if (plan.has_scene()) leader.picture.sources = {scene::find_path(base, plan.scene())};
    if (plan.has_display() && leader.picture.display_file.empty())
      leader.picture.display_file = scene::find_path(base, plan.display());
    if (leader.lockstep.lead.empty())
      leader.lockstep.lead = plan.has_address() ? plan.address() : "127.0.0.1:0";
    const net::Address address = net::parse_endpoint(leader.lockstep.lead).address;
    if (address.ip == 0)
      throw InputError("nodes cannot call 0.0.0.0. Give the address by which they reach this machine.");
    for (const command::Node& node : plan.node()) {
      if (node.has_host() && !plan.has_address() && arguments.leader.lockstep.lead.empty())
        throw InputError(
            "node {} is on another machine. Add address=\"IP:PORT\", by which it reaches this one.",
            quote(node.name()));
    }
  } catch (const InputError& error) {
    throw InputError("{}: {}", arguments.file.string(), error.what());
  }
  leader.demo = plan.demo();
  if (!leader.lockstep.deadline && plan.has_deadline()) leader.lockstep.deadline = plan.deadline();
  leader.lockstep.key = leader.lockstep.key_file.empty() ? cluster::make_key()
                                                         : cluster::key_in(leader.lockstep.key_file, true);
  return leader;
}

/// Those of the leader's options that hold for all. A file is named as from the cluster's folder.
Words shared_options(const RunArguments& leader, const Path& folder) {
  Words words;
  const PictureArguments& picture = leader.picture;
  const auto add = [&](const std::string& name, const std::string& value) {
    if (!value.empty()) words.push_back(fmt::format("--{}={}", name, value));
  };
  const auto from_folder = [&](const Path& file) {
    return file.empty() ? "" : absolute(file).lexically_normal().lexically_proximate(folder).string();
  };
  for (const Path& source : picture.sources) words.push_back("./" + from_folder(source));
  add("display", from_folder(picture.display_file));
  add("drape", from_folder(picture.drape));
  add("exposure", picture.exposure);
  for (const char* word :
       {"quality", "memory", "motion", "oversample", "present-mode", "stereo", "ipd", "convergence"})
    add(word, picture.display.contains(word) ? picture.display.at(word) : "");
  if (picture.validate) words.emplace_back("--validate");
  return words;
}

cluster::Launch launch_of(const command::Node& node, const command::Cluster& plan, const RunArguments& leader,
                          const Path& folder, const net::Address& address) {
  const std::string here = std::filesystem::read_symlink("/proc/self/exe");
  cluster::Launch launch{node.name(),
                         {node.has_program() ? node.program()
                          : node.has_host()  ? "earthrise"
                                             : here},
                         node.has_host() && node.has_folder() ? Path(node.folder()) : folder / node.folder(),
                         node.x_display(),
                         node.host()};
  add_words(launch.ssh, plan.has_ssh() ? plan.ssh() : "ssh");
  Words common;
  add_words(common, plan.options());
  Words own;
  add_words(own, node.options());
  Words given = shared_options(leader, folder);
  if (leader.headless && !node.has_host() && !node.has_x_display()) given.emplace_back("--headless");
  given.insert(given.end(), {"--join=" + to_string(address), "--node=" + node.name(), "--tethered"});
  if (node.has_channels()) given.push_back("--channel=" + node.channels());
  add_words(launch.words, plan.has_demo() ? "demo " + plan.demo() : "run");
  std::ranges::move(overridden(given, overridden(common, own)), std::back_inserter(launch.words));
  return launch;
}

/// The file's nodes, and then any that joined by themselves.
std::vector<NodeTable::Row> rows_of(const command::Cluster& plan, std::vector<cluster::NodeStatus> known,
                                    const cluster::Launcher& launcher) {
  using State = cluster::NodeStatus::State;
  std::ranges::stable_sort(known, {}, &cluster::NodeStatus::state);
  std::vector<NodeTable::Row> rows;
  for (const command::Node& node : plan.node()) {
    const auto found = std::ranges::find(known, node.name(), &cluster::NodeStatus::name);
    const std::string trouble = launcher.trouble(rows.size());
    const bool is_known = found != known.end() && found->state != State::gone;
    rows.push_back({node.has_host() ? node.host() : "local",
                    is_known ? *found : cluster::NodeStatus{node.name(), node.channels()},
                    !trouble.empty() ? "ended: " + trouble
                    : is_known       ? ""
                                     : "starting"});
    std::erase_if(known, [&](const cluster::NodeStatus& it) { return it.name == node.name(); });
  }
  for (const cluster::NodeStatus& other : known) rows.push_back({"-", other});
  return rows;
}

}  // namespace clustering
}  // namespace

void run_cluster(const ClusterArguments& arguments, const Context& context) {
  using namespace clustering;
  const command::Cluster plan = scene::load_cluster(arguments.file);
  RunArguments leader = leader_of(plan, arguments);
  warn_of_twins(plan, context.log);
  std::mutex writing;
  NodeTable table;
  Log log([&](const std::string& line) {
    const std::scoped_lock lock(writing);
    table.erase();
    context.log.say(line);
  });
  std::optional<cluster::Launcher> launcher;
  std::vector<NodeTable::Row> rows;
  // They start once the leader has opened the scene, and has its port.
  leader.on_frame = [&](const runtime::Report& report) {
    if (!launcher) {
      std::vector<cluster::Launch> launches;
      for (const command::Node& node : plan.node())
        launches.push_back(
            launch_of(node, plan, leader, folder_of(arguments.file), report.cluster.value().address));
      launcher.emplace(launches, leader.lockstep.key, log);
    }
    rows = rows_of(plan, report.cluster.value().nodes, *launcher);
    const std::scoped_lock lock(writing);
    if (table.is_due()) table.show(rows);
  };
  (plan.has_demo() ? demo : run)(leader, {log, context.start, context.catch_signals});
  launcher.reset();
  table.show(rows, true);
  const auto has_drawn = [](const NodeTable::Row& row) { return row.status.frames > 0; };
  const auto has_ended = [](const NodeTable::Row& row) { return row.state.starts_with("ended"); };
  if (std::ranges::none_of(rows, has_drawn) && std::ranges::any_of(rows, has_ended))
    throw InputError("{}: no node drew a frame. What each said is above.", arguments.file.string());
}

}  // namespace earthrise::cli
