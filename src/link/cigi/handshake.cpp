#include "link/cigi/handshake.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace earthrise::link::cigi {

void Handshake::take(int number, Desk& desk) {
  if (number < 0 || std::exchange(heard_, number) == number || number == 0) return;
  wanted_ = number;
  load_ = Load::under_way;
  const std::vector<world::TerrainName>& terrains = desk.world().state().terrains;
  if (terrains.empty()) return;
  const auto found = std::ranges::find(terrains, number, &world::TerrainName::number);
  if (found == terrains.end()) {
    load_ = Load::failed;
    return desk.fault(
        Fault::refused,
        fmt::format("asks for database {0}, which the scene lacks. Give a named <terrain> number=\"{0}\".",
                    number),
        "database");
  }
  if (std::cmp_equal(found - terrains.begin(), desk.world().state().terrain)) return;
  command::Command command;
  command.mutable_use_terrain()->set_name(found->name);
  if (!desk.apply(command)) load_ = Load::failed;
}

void Handshake::frame_drawn(const FrameNews& news, const world::Snapshot& world) {
  if (load_ == Load::under_way && news.terrain == world.terrain && news.is_settled) load_ = Load::done;
}

int Handshake::number(const world::Snapshot& world) const {
  if (load_ == Load::failed) return INT8_MIN;
  if (load_ == Load::under_way || heard_ != 0) return -wanted_;
  if (world.terrains.empty()) return wanted_;
  const int in_use = world.terrains[world.terrain].number;
  return in_use <= INT8_MAX ? in_use : 0;
}

}  // namespace earthrise::link::cigi
