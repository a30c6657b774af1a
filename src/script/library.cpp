#include "script/library.h"

#include "command/file_names.h"
#include "command/names.h"
#include "core/error.h"
#include "core/text.h"
#include "model/load.h"
#include "query/answers.h"
#include "query/lidar.h"
#include "script/tables.h"
#include "sky/sighting.h"
#include "world/local_frame.h"
#include "world/signals.h"

namespace earthrise::script {
namespace {
namespace functions {

namespace fs = std::filesystem;

std::string file_under(const fs::path& folder, const std::string& name) {
  std::error_code error;
  const fs::path root = fs::canonical(folder.empty() ? "." : folder, error);
  const fs::path real = fs::canonical(root / name, error);
  if (error || std::ranges::mismatch(root, real).in1 != root.end())
    throw InputError("{} is not in the script's folder. Put it there, or name it in the scene.", quote(name));
  return real;
}

void give_command(lua_State* lua, const std::string& kind, const fs::path& folder, Sandbox& sandbox) {
  command::Command command;
  fill_from(lua, 1, command::open_group(command, kind));
  if (command.texture().has_stream()) throw InputError("a script opens no stream. Name it in the scene.");
  command::for_each_file_name(command, [&](std::string_view what, std::string& name) {
    if (what != "model" || (name != "none" && std::ranges::count(model::builtin_names(), name) == 0))
      name = file_under(folder, name);
  });
  command::read_in_text(command);
  const bool removes = lua_getfield(lua, 1, "remove") != LUA_TNIL && lua_toboolean(lua, -1) != 0;
  sandbox.charge(kind + ' ' + command::name_in(command), removes ? 0 : command.ByteSizeLong());
  sandbox.host->apply(command);
}

/// NaN is nil.
int give_number(lua_State* lua, double number) {
  std::isnan(number) ? lua_pushnil(lua) : lua_pushnumber(lua, number);
  return 1;
}

int read(lua_State* lua, const query::Scene& scene) {
  const std::string name = luaL_checkstring(lua, 1);
  if (const world::Signal* signal = signal_named(scene.world(), name); signal != nullptr && signal->text)
    return lua_pushstring(lua, signal->text->c_str()), 1;
  return give_number(lua, reading_of(scene.world(), name, scene.now()).value_or(NAN));
}

int height(lua_State* lua, const query::Scene& scene) {
  const LatLon where{luaL_checknumber(lua, 1), luaL_checknumber(lua, 2)};
  lua_pushnumber(lua, height_at(scene, where));
  lua_pushnumber(lua, scene.world().ground->slope_at(where));
  return 2 + give_number(lua, scene.footing_at(where).water_height.value_or(NAN) -
                                  scene.world().ground->planet().sea_level(where));
}

int sight(lua_State* lua, const query::Scene& scene) {
  const glm::dvec3 from = triple_at(lua, 1);
  const glm::dvec3 to = triple_at(lua, 2);
  return give_number(lua, range_along(scene, std::array{from.x, from.y, from.z, to.x, to.y, to.z}));
}

int cast(lua_State* lua, const query::Scene& scene) {
  const world::Snapshot& world = scene.world();
  const auto frame =
      world.frame ? world.frame : world::frame_after(nullptr, {}, *world.ground, world.has_planet);
  const query::Contact contact = contact_along(scene, *frame,
                                               {.from = triple_at(lua, 1),
                                                .to = triple_at(lua, 2),
                                                .radius = luaL_optnumber(lua, 3, 0),
                                                .mask = static_cast<uint32_t>(luaL_optinteger(lua, 4, 0))});
  if (!contact.is_hit) return give_number(lua, NAN);
  lua_newtable(lua);
  put_number(lua, "distance", contact.distance);
  put_list(lua, "point", {&contact.point.x, 3});
  put_list(lua, "normal", {&contact.normal.x, 3});
  put_list(lua, "velocity", {&contact.velocity.x, 3});
  if (contact.entity) put_text(lua, "entity", world.entities[*contact.entity].name);
  return 1;
}

int sky(lua_State* lua, const query::Scene& scene) {
  const world::Snapshot& world = scene.world();
  const Body& body = world.ground->planet().body();
  const LatLon where{luaL_checknumber(lua, 1), luaL_checknumber(lua, 2)};
  const std::string target = luaL_optstring(lua, 3, "sun");
  const std::string companion = body.kind == BodyKind::earth ? "moon" : "earth";
  const std::optional<Utc> utc = world.utc_at(scene.now());
  if (!utc) throw InputError("the world has no time, so it has no sky to ask about. Set one.");
  if (target != "sun" && target != companion)
    throw InputError("{} is not in this sky. Ask for sun or {}.", quote(target), companion);
  const sky::Heavens heavens = world.ephemeris->at(body.kind, *utc);
  const sky::Sighting seen =
      sky::sight(body, {where, 0}, target == "sun" ? heavens.sun : heavens.companion.position);
  for (const double number : {seen.azimuth, seen.elevation, seen.range}) lua_pushnumber(lua, number);
  return 3;
}

int scan(lua_State* lua, const query::Scene& scene) {
  push_list(lua, numbers_of(query::scan_with(scene, luaL_checkstring(lua, 1))));
  return 1;
}

int entities(lua_State* lua, const query::Scene& scene) {
  lua_newtable(lua);
  for (lua_Integer n = 0; const world::Entity& entity : scene.world().entities) {
    if (entity.is_removed) continue;
    lua_pushstring(lua, entity.name.c_str());
    lua_rawseti(lua, -2, ++n);
  }
  return 1;
}

int print(lua_State* lua, Log& log, int& lines) {
  constexpr int most_lines = 10'000;
  std::string line;
  for (int place = 1, count = lua_gettop(lua); place <= count; ++place, lua_pop(lua, 1))
    line += (place > 1 ? "\t" : "") +
            std::string(std::string_view(luaL_tolstring(lua, place, nullptr)).substr(0, 4096));
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' && c != '\t' && c != '\n'; }, ' ');
  if (lines < most_lines)
    log.say(++lines < most_lines ? "script: " + line
                                 : "script: it has printed 10,000 lines, and no more are shown");
  return 0;
}

}  // namespace functions
}  // namespace

void open_library(Sandbox& sandbox, const std::filesystem::path& folder, Log& log) {
  using Question = std::pair<const char*, int (*)(lua_State*, const query::Scene&)>;
  const auto fill = [&](lua_State* lua) {
    lua_newtable(lua);
    for (const char* kind : command::open_kinds) {
      sandbox.push_function([&sandbox, kind, folder](lua_State* it) {
        return functions::give_command(it, kind, folder, sandbox), 0;
      });
      std::string name = kind;
      std::ranges::replace(name, '-', '_');
      lua_setfield(lua, -2, name.c_str());
    }
    for (const Question& question : std::initializer_list<Question>{{"read", functions::read},
                                                                    {"height", functions::height},
                                                                    {"sight", functions::sight},
                                                                    {"cast", functions::cast},
                                                                    {"sky", functions::sky},
                                                                    {"scan", functions::scan},
                                                                    {"entities", functions::entities},
                                                                    {"terrain_image", terrain_image},
                                                                    {"terrain_mesh", terrain_mesh}}) {
      sandbox.push_function(
          [&sandbox, ask = question.second](lua_State* it) { return ask(it, sandbox.host->look()); });
      lua_setfield(lua, -2, question.first);
    }
    lua_setglobal(lua, "er");
    sandbox.push_function(
        [&log, lines = 0](lua_State* it) mutable { return functions::print(it, log, lines); });
    lua_setglobal(lua, "print");
  };
  sandbox.protect(fill, 10);
}

}  // namespace earthrise::script
