#pragma once

#include <glm/glm.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace earthrise::model {

/// In a thing's own axes. Those up to the gearwheel are centred on the origin, and have their length along x.
enum class Form {
  box,
  sphere,
  cylinder,
  /// Its end at +x is `ratio` times as wide as the other.
  cone,
  /// Its bore is `ratio` of its width.
  pipe,
  /// A bar whose ends are rounded about z. Its length is between their centres.
  beam,
  /// Its width is the coil's, and its height the diameter of its wire.
  spring,
  /// With negative `teeth`, they are inside a ring. Its width is the pitch circle's.
  gearwheel,
  /// From the origin along x. Its width is the shaft's.
  arrow,
  /// Three such arrows, in red, green and blue.
  axes,
  /// `text` over the origin, facing the eye. Its letters are as tall as the height.
  label,
  /// A model in its file's own axes, which `size` scales.
  file,
  /// `points` in rows of `columns`.
  surface,
  /// `triangles` of `points`.
  mesh,
  /// A tube through `points`, or else from the origin along x, with darts that move along inside it.
  flow
};

enum class ColourMap { viridis, cool_warm, hot, jet, grey };

/// Null for none.
template <class Item>
using SharedList = std::shared_ptr<const std::vector<Item>>;

/// All that decides a thing's geometry. Metres.
struct Design {
  Form form = Form::box;
  /// Length, width and height; none is negative.
  glm::dvec3 size{1};
  /// Absent: 0 for a cone, and 0.8 for a pipe.
  std::optional<double> ratio;
  int teeth = 20;
  double windings = 8;
  /// A cylinder has a stripe, which shows it turn.
  bool marked = false;
  std::string text;

  SharedList<glm::vec3> points;
  int columns = 0;
  SharedList<uint32_t> triangles;
  /// Either may colour the points, and then has one for each. The colours are linear.
  SharedList<float> values;
  SharedList<glm::vec3> colours;
  /// Where a texture lies on each; null to spread it evenly.
  SharedList<glm::vec2> uv;
  ColourMap colour_map = ColourMap::viridis;
  /// The values at the map's ends. Absent: the least and the greatest.
  std::optional<glm::dvec2> range;
  bool wireframe = false;
};

}  // namespace earthrise::model
