// The grammar of `export`.
#include "products/export/export.h"

#include "cli/grammar.h"
#include "cli/picture.h"
#include "cli/progress.h"
#include "core/files.h"
#include "core/text.h"
#include "products/export/formats.h"
#include "runtime/timeline.h"

namespace earthrise::cli {
namespace {
namespace handing_over {

using products::Export;

struct TerrainArguments {
  PictureArguments sources;
  products::ExportOrder order;
};

struct LidarArguments {
  PictureArguments sources;
  std::string lidar;
  double at = 0;
  Path output;
};

void export_terrain(const TerrainArguments& arguments, const Context& context) {
  const runtime::Setup setup = open_sources(arguments.sources, context);
  const world::World world = open_world(setup, context.log);
  if (!world.state().has_planet)
    throw InputError("this scene has no planet, so it has no terrain to export. Name one.");
  products::ExportOrder order = arguments.order;
  std::optional<Progress> progress;
  order.check_outputs = [&](const std::vector<Path>& outputs) {
    runtime::Setup with_palette = setup;
    with_palette.scene.files.push_back(order.palette);
    refuse_overwriting(with_palette, outputs);
  };
  order.on_progress = [&](size_t done, size_t all) {
    (progress ? *progress : progress.emplace(static_cast<int64_t>(all), "tile"))
        .show(static_cast<int64_t>(done));
  };
  products::export_terrain(*world.state().ground, order, context.log);
  progress.reset();
  context.log.say("earthrise: wrote " + (order.folder / "export.json").string());
}

void export_lidar(const LidarArguments& arguments, const Context& context) {
  check_output(arguments.output, {".ply", ".csv"});
  const runtime::Setup setup = open_sources(arguments.sources, context);
  refuse_overwriting(setup, {arguments.output});
  const runtime::Moment moment = runtime::Timeline(setup, true, context.log)
                                     .at(time_within(setup, arguments.at, "--at", context.log))
                                     .value();
  const world::Named<command::Lidar>& lidars = fittings_of(*moment.world).lidars;
  if (lidars.empty()) throw InputError("this scene has no lidar. Add <lidar name=\"...\" parent=\"...\"/>.");
  query::Rays rays(context.log);
  const query::Scan scan = query::scan_with(
      {rays, moment.world, moment.time}, arguments.lidar.empty() ? lidars.front()->name() : arguments.lidar);
  write_file(arguments.output, to_lower(arguments.output.extension().string()) == ".csv"
                                   ? products::csv_of(scan, *moment.world)
                                   : products::ply_of(scan));
}

/// `take` gets so many numbers, and says whether they will do.
CLI::Option* add_numbers(CLI::App& app, const char* name, const char* form, const char* help,
                         const std::function<bool(const std::vector<double>&)>& take) {
  const auto read = [=](const std::string& text) {
    const auto numbers = parse_numbers(text, split(form, ",").size());
    if (!numbers || !take(*numbers)) throw InputError("{} is not {}.", quote(text), form);
  };
  return app.add_option_function<std::string>(name, read, help)->type_name(form)->check(readable_by(read));
}

void add_area(CLI::App& app, products::GridChoice& grid) {
  CLI::Option* area =
      add_numbers(app, "--area", "SOUTH,WEST,NORTH,EAST", "In degrees (all of the finest raster)",
                  [&](const std::vector<double>& it) {
                    const double east = it[3] < it[1] ? it[3] + 360 : it[3];
                    grid.places.resize(25);
                    for (int n = 0; n < 25; ++n)
                      grid.places[n] = {std::lerp(it[0], it[2], n % 5 / 4.0),
                                        std::lerp(it[1], east, std::floor(n / 5.0) / 4)};
                    return -90 <= it[0] && it[0] < it[2] && it[2] <= 90 && std::abs(it[1]) <= 360 &&
                           std::abs(it[3]) <= 360;
                  });
  add_numbers(app, "--around", "LAT,LON,M", "A square that reaches so far each way",
              [&](const std::vector<double>& it) {
                grid.places = {{it[0], it[1]}};
                grid.margin = it[2];
                return std::abs(it[0]) <= 90 && std::abs(it[1]) <= 360 && it[2] > 0;
              })
      ->excludes(area);
  app.add_option("--resolution", grid.spacing, "Between posts (the finest raster's)")
      ->type_name("M")
      ->check(number_within(0.01, 20e3));
  app.add_option("--crs", grid.crs,
                 "A projection in metres, such as EPSG:32610 (stereographic, about the middle)")
      ->type_name("CRS");
}

void add_kind(CLI::App& parent, const char* name, const char* help, Export kind, const Context& context) {
  const auto [app, arguments] = add_command<TerrainArguments>(parent, name, help, export_terrain, context);
  products::ExportOrder& order = arguments->order;
  order.kind = kind;
  app->add_option("SOURCE", arguments->sources.sources, sources_help)->type_name("")->required();
  app->add_option("-o,--output", order.folder, "The folder for the tiles and export.json")
      ->type_name("DIR")
      ->required();
  add_area(*app, order.grid);
  app->add_option("--tile", order.tile, "Posts a side; neighbours share their borders (to suit the area)")
      ->type_name("N")
      ->check(kind == Export::unreal ? CLI::Validator(CLI::IsMember(products::unreal_sides))
                                     : number_within(2, kind == Export::mesh ? 2049 : 16385));
  if (kind == Export::mesh)
    app->add_option("--error", order.error, "Drop triangles, while it stays about so near (0)")
        ->type_name("M")
        ->check(number_within(0, 1e4));
  if (kind == Export::colours)
    app->add_option("--palette", order.palette, "An image 256 pixels wide, with the lowest at the left")
        ->type_name("F.png")
        ->required();
  if (kind == Export::mesh || kind == Export::normals) return;
  add_numbers(*app, "--range", "LOW,HIGH", "The heights at the ends of the scale (the area's)",
              [&order](const std::vector<double>& it) {
                order.range = {it[0], it[1]};
                return it[0] < it[1];
              });
}

}  // namespace handing_over
}  // namespace

void add_export_commands(CLI::App& app, const Context& context) {
  using namespace handing_over;
  CLI::App& parent =
      *app.add_subcommand("export", "Write terrain for other programs, or a lidar's point cloud");
  add_kind(parent, "heights", "Heightmaps, as GeoTIFF and 16-bit PNG", Export::heights, context);
  add_kind(parent, "normals", "Normal maps", Export::normals, context);
  add_kind(parent, "colours", "Heights coloured through an image", Export::colours, context);
  add_kind(parent, "mesh", "Triangle meshes as glTF, with any imagery", Export::mesh, context);
  add_kind(parent, "unreal", "Landscape tiles, with imagery and import scales", Export::unreal, context);
  const auto [lidar, arguments] =
      add_command<LidarArguments>(parent, "lidar", "One scan of a lidar", export_lidar, context);
  lidar->add_option("SOURCE", arguments->sources.sources, "A recording, or a scene with any track")
      ->type_name("")
      ->required();
  lidar->add_option("-o,--output", arguments->output, "The point cloud, as .ply or .csv")
      ->type_name("F.ply")
      ->required();
  lidar->add_option("--lidar", arguments->lidar, "Which one (the first)")->type_name("NAME");
  lidar->add_option("--at", arguments->at, "When (0)")->type_name("S")->check(number_within(0, 1e9));
}

}  // namespace earthrise::cli
