#include "ui/mesh_editor.h"

#include <algorithm>

namespace earthrise::ui {
namespace {
namespace meshing {

using Ink = std::array<uint8_t, 4>;

constexpr int most_points = 33;

glm::vec2 pixel_of(const optics::Tile& tile, glm::vec2 place) {
  return glm::vec2(tile.corner) + place * glm::vec2(tile.size);
}

void add_line(media::DrawList& list, glm::vec2 from, glm::vec2 to, float width, Ink ink) {
  if (!(glm::distance(from, to) > 1e-3F)) return;
  const glm::vec2 aside = glm::normalize(glm::vec2(from.y - to.y, to.x - from.x)) * width / 2.0F;
  const auto first = static_cast<uint32_t>(list.vertices.size());
  for (const glm::vec2 corner : {from - aside, from + aside, to - aside, to + aside})
    list.vertices.push_back({corner.x, corner.y, 0, 0, ink});
  for (const uint32_t corner : {0, 1, 2, 2, 1, 3}) list.indices.push_back(first + corner);
}

void add_curves(media::DrawList& list, const optics::Tile& tile, const optics::Lattice& mesh) {
  constexpr int pieces = 32;
  const optics::Lattice places = optics::filled_in(mesh);
  for (int axis = 0; axis < 2; ++axis) {
    for (int line = 0; line < mesh.size[axis]; ++line) {
      const auto at = [&](int piece) {
        glm::dvec2 place(1.0 * piece / pieces);
        place[axis] = 1.0 * line / (mesh.size[axis] - 1);
        return pixel_of(tile, places.at(place));
      };
      for (int piece = 0; piece < pieces; ++piece)
        add_line(list, at(piece), at(piece + 1), 1.5F, {255, 60, 200, 190});
    }
  }
}

}  // namespace meshing
}  // namespace

optics::Lattice MeshEditor::mesh_of(const std::string& name) const {
  return meshes_.contains(name)
             ? meshes_.at(name)
             : optics::lattice_of({3, 3}, [](glm::dvec2 place) { return glm::vec4(place, 0, 1); });
}

void MeshEditor::pick(glm::vec2 mouse, std::span<const optics::Tile> tiles) {
  for (const optics::Tile& tile : tiles) {
    const glm::vec2 place = (mouse - glm::vec2(tile.corner)) / glm::vec2(tile.size);
    if (place != glm::clamp(place, 0.0F, 1.0F)) continue;
    const optics::Lattice mesh = mesh_of(tile.channel->name);
    const auto nearest = std::ranges::min_element(mesh.points, {}, [&](const glm::vec4& point) {
      return glm::distance(meshing::pixel_of(tile, point), mouse);
    });
    grip_ = {tile.channel->name, static_cast<size_t>(nearest - mesh.points.begin()), tile.size, true};
  }
}

bool MeshEditor::obey(const Keystroke& stroke, optics::Lattice& mesh) {
  Grip& grip = grip_.value();
  const std::div_t cell = std::div(static_cast<int>(grip.point), mesh.size.x);
  const glm::vec2 home = glm::vec2(cell.rem, cell.quot) / glm::vec2(mesh.size - 1);
  if (stroke == Keystroke(U'+') || stroke == Keystroke(U'=') || stroke == Keystroke(U'-')) {
    const glm::ivec2 size = glm::clamp(stroke == Keystroke(U'-') ? mesh.size / 2 + 1 : 2 * mesh.size - 1, 2,
                                       meshing::most_points);
    std::vector<optics::Lattice>& finer = finer_[grip.channel];
    if (stroke != Keystroke(U'-') && !finer.empty()) {
      mesh = std::move(finer.back());
      finer.pop_back();
    } else {
      if (stroke == Keystroke(U'-') && size != mesh.size) finer.push_back(mesh);
      const optics::Lattice places = optics::filled_in(mesh);
      mesh = optics::lattice_of(
          size, [&](glm::dvec2 place) { return glm::vec4(glm::vec2(places.at(place)), 0, 1); });
    }
    const glm::ivec2 same = glm::round(home * glm::vec2(mesh.size - 1));
    grip.point = size_t{1} * same.y * mesh.size.x + same.x;
    return true;
  }
  const auto is = [&](Key key) { return stroke == Keystroke(key) ? 1 : 0; };
  const glm::vec4 before = mesh.points[grip.point];
  mesh.points[grip.point] =
      is(Key::backspace) != 0
          ? glm::vec4(home, 0, 1)
          : before +
                glm::vec4(glm::vec2(is(Key::right) - is(Key::left), is(Key::down) - is(Key::up)) / grip.size,
                          0, 0);
  if (mesh.points[grip.point] == before) return false;
  finer_.erase(grip.channel);
  return true;
}

std::optional<std::string> MeshEditor::update(const UserInput& input, std::span<const optics::Tile> tiles) {
  const glm::vec2 drag(input.drag_x, input.drag_y);
  if (input.buttons[0] && !(grip_ && grip_->is_held))
    pick(glm::vec2(input.mouse_x, input.mouse_y) - drag, tiles);
  const auto has_grip = [&](const optics::Tile& tile) {
    return grip_ && tile.channel->name == grip_->channel;
  };
  if (std::ranges::none_of(tiles, has_grip)) return {};

  Grip& grip = grip_.value();
  optics::Lattice mesh = mesh_of(grip.channel);
  bool has_changed = grip.is_held && drag != glm::vec2(0);
  if (has_changed) {
    mesh.points[grip.point] += glm::vec4(drag * (input.held(Key::shift) ? 0.1F : 1) / grip.size, 0, 0);
    finer_.erase(grip.channel);
  }
  grip.is_held = grip.is_held && input.buttons[0];
  for (const Keystroke& stroke : input.typed) has_changed = obey(stroke, mesh) || has_changed;
  if (!has_changed) return {};
  for (glm::vec4& point : mesh.points) point = glm::clamp(point, -1.0F, 2.0F);
  meshes_[grip.channel] = std::move(mesh);
  return grip.channel;
}

media::DrawList MeshEditor::draw(std::span<const optics::Tile> tiles) const {
  media::DrawList list{white_};
  for (const optics::Tile& tile : tiles) {
    const auto first = static_cast<uint32_t>(list.indices.size());
    const optics::Lattice mesh = mesh_of(tile.channel->name);
    meshing::add_curves(list, tile, mesh);
    for (size_t n = 0; n < mesh.points.size(); ++n) {
      const bool is_chosen = grip_ && grip_->channel == tile.channel->name && grip_->point == n;
      const glm::vec2 half(is_chosen ? 7 : 5, 0);
      const glm::vec2 middle = meshing::pixel_of(tile, mesh.points[n]);
      meshing::add_line(list, middle - half, middle + half, 2 * half.x,
                        is_chosen ? meshing::Ink{255, 255, 255, 255} : meshing::Ink{255, 60, 200, 255});
    }
    const glm::ivec2 end = tile.corner + tile.size;
    list.batches.push_back({first,
                            static_cast<uint32_t>(list.indices.size()) - first,
                            {tile.corner.x, tile.corner.y, end.x, end.y}});
  }
  return list;
}

}  // namespace earthrise::ui
