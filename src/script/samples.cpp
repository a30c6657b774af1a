// A square of the ground, as the words of a texture or of an entity.
#include "core/error.h"
#include "core/text.h"
#include "query/answers.h"
#include "script/library.h"
#include "script/tables.h"
#include "terrain/surface/layers.h"
#include "world/local_frame.h"

namespace earthrise::script {
namespace {
namespace sampling {

/// Its posts lie in rows from the north-west.
struct Square {
  int posts = 0;
  double spacing = 0;
  terrain::Patch patch;
  std::vector<double> heights;
};

std::vector<double> word_of(lua_State* lua, const char* word, size_t count, double usual = NAN) {
  std::vector<double> numbers =
      lua_getfield(lua, 1, word) == LUA_TNIL ? std::vector{usual} : numbers_at(lua, lua_gettop(lua));
  lua_pop(lua, 1);
  if (numbers.size() != count || !std::isfinite(numbers[0]))
    throw InputError("give pos = {{LAT, LON}}, side in metres, and perhaps posts.");
  return numbers;
}

Square square_of(lua_State* lua, const query::Scene& scene) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  const std::vector<double> middle = word_of(lua, "pos", 2);
  const double side = word_of(lua, "side", 1)[0];
  const double posts = word_of(lua, "posts", 1, 129)[0];
  if (!(side > 0 && side <= 1e6 && posts >= 2 && posts <= 1025))
    throw InputError("keep side within 1,000 km, and posts from 2 to 1,025.");
  std::ignore = height_at(scene, {middle[0], middle[1]});
  const terrain::Ground& ground = *scene.world().ground;
  const Pose centre = make_pose(ground.planet().body(), {{middle[0], middle[1]}, 0}, {});
  Square square{static_cast<int>(posts), side / (std::floor(posts) - 1)};
  std::vector<glm::dvec3> ups;
  for (int n = 0; n < square.posts * square.posts; ++n) {
    const glm::dvec2 place =
        glm::dvec2(glm::ivec2(n % square.posts, n / square.posts)) * square.spacing - side / 2;
    ups.push_back(up_at(to_geodetic(ground.planet().body(), centre.to_parent({-place.y, place.x, 0})).where));
  }
  square.patch = terrain::patch_of(std::move(ups), square.posts, square.spacing / 2);
  terrain::Reading reading;
  for (const terrain::HeightSample& sample :
       ground.layers().heights(square.patch, terrain::Filter::bilinear, reading))
    square.heights.push_back(sample.height);
  return square;
}

std::vector<double> normals_of(const Square& square) {
  std::vector<double> pixels;
  for (int n = 0; n < square.posts * square.posts; ++n) {
    const glm::ivec2 post(n % square.posts, n / square.posts);
    const auto slope = [&](glm::ivec2 way) {
      const glm::ivec2 from = glm::max(post - way, 0);
      const glm::ivec2 to = glm::min(post + way, square.posts - 1);
      return (square.heights[to.y * square.posts + to.x] - square.heights[from.y * square.posts + from.x]) /
             (square.spacing * glm::length(glm::dvec2(to - from)));
    };
    const glm::dvec3 shown = glm::normalize(glm::dvec3(-slope({1, 0}), slope({0, 1}), 1)) / 2.0 + 0.5;
    pixels.insert(pixels.end(), {shown.x, shown.y, shown.z});
  }
  return pixels;
}

std::vector<double> imagery_of(const Square& square, const terrain::Ground& ground) {
  terrain::Reading reading;
  std::vector<double> pixels;
  for (const terrain::ColourSample& it : ground.layers().colours(square.patch, reading))
    pixels.insert(pixels.end(), {it.colour.r, it.colour.g, it.colour.b});
  if (pixels.empty())
    throw InputError("there is no imagery there. Add some to the scene, or ask for heights or normals.");
  return pixels;
}

}  // namespace sampling
}  // namespace

int terrain_image(lua_State* lua, const query::Scene& scene) {
  const sampling::Square square = sampling::square_of(lua, scene);
  lua_getfield(lua, 1, "map");
  const std::string map = luaL_optstring(lua, -1, "heights");
  if (map != "heights" && map != "normals" && map != "imagery")
    throw InputError("map = {}: write heights, normals or imagery.", quote(map));
  const auto [lowest, highest] = std::ranges::minmax(square.heights);
  std::vector<double> pixels = map == "heights"   ? square.heights
                               : map == "normals" ? sampling::normals_of(square)
                                                  : sampling::imagery_of(square, *scene.world().ground);
  if (map == "heights") {
    for (double& pixel : pixels) pixel = (pixel - lowest) / std::max(highest - lowest, 1e-9);
  }
  lua_newtable(lua);
  put_list(lua, "size", std::array<double, 2>{1.0 * square.posts, 1.0 * square.posts});
  put_list(lua, "pixels", pixels);
  lua_pushnumber(lua, lowest);
  lua_pushnumber(lua, highest);
  return 3;
}

int terrain_mesh(lua_State* lua, const query::Scene& scene) {
  const sampling::Square square = sampling::square_of(lua, scene);
  const world::LocalFrame* frame = scene.world().frame.get();
  const glm::dvec3 up = frame != nullptr ? frame->up : glm::dvec3(0, 0, 1);
  const glm::dvec3 east(1, 0, 0);
  const int last = square.posts - 1;
  std::vector<double> points;
  std::vector<double> uv;
  std::vector<double> triangles;
  for (int n = 0; n < square.posts * square.posts; ++n) {
    const glm::ivec2 post(n % square.posts, n / square.posts);
    const glm::dvec2 share = glm::dvec2(post) / (1.0 * last);
    const glm::dvec3 point =
        (east * (share.x - 0.5) + glm::cross(up, east) * (0.5 - share.y)) * (last * square.spacing) +
        up * square.heights[n];
    points.insert(points.end(), {point.x, point.y, point.z});
    uv.insert(uv.end(), {share.x, share.y});
    if (post.x == last || post.y == last) continue;
    for (const int corner : {0, square.posts, 1, 1, square.posts, square.posts + 1})
      triangles.push_back(n + corner);
  }
  lua_newtable(lua);
  put_text(lua, "shape", "mesh");
  put_list(lua, "points", points);
  put_list(lua, "uv", uv);
  put_list(lua, "triangles", triangles);
  return 1;
}

}  // namespace earthrise::script
