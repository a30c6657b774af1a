#include "command/file_names.h"

#include "command/fields.h"
#include "command/path_file.h"
#include "core/files.h"
#include "core/text.h"

namespace earthrise::command {
namespace {

template <class List>
void visit_sources(List* list, std::string_view kind, const NameVisitor& visit) {
  for (auto& each : *list) {
    if (each.has_src()) visit(kind, *each.mutable_src());
  }
}

void visit_land(Terrain& terrain, const NameVisitor& visit) {
  visit_sources(terrain.mutable_forest(), "areas", visit);
  visit_sources(terrain.mutable_lake(), "areas", visit);
  visit_sources(terrain.mutable_surface(), "areas", visit);
  visit_sources(terrain.mutable_buildings(), "areas", visit);
  visit_sources(terrain.mutable_airfield(), "list", visit);
  visit_sources(terrain.mutable_models(), "list", visit);
  for (Models& models : *terrain.mutable_models()) {
    if (models.has_model()) visit("model", *models.mutable_model());
  }
}

void visit_faces(SkyBox& box, const NameVisitor& visit) {
  constexpr std::string_view kind = "sky box";
  if (box.has_north()) visit(kind, *box.mutable_north());
  if (box.has_east()) visit(kind, *box.mutable_east());
  if (box.has_south()) visit(kind, *box.mutable_south());
  if (box.has_west()) visit(kind, *box.mutable_west());
  if (box.has_up()) visit(kind, *box.mutable_up());
  if (box.has_down()) visit(kind, *box.mutable_down());
}

}  // namespace

void for_each_file_name(Command& command, const NameVisitor& visit) {
  if (command.has_terrain()) {
    for (auto* list : raster_lists(*command.mutable_terrain())) visit_sources(list, "raster", visit);
    visit_sources(command.mutable_terrain()->mutable_database(), "database", visit);
    visit_land(*command.mutable_terrain(), visit);
  }
  if (command.terrain().drape().has_src())
    visit("raster", *command.mutable_terrain()->mutable_drape()->mutable_src());
  if (command.terrain().has_detail()) {
    Detail& detail = *command.mutable_terrain()->mutable_detail();
    visit_sources(detail.mutable_crater_list(), "list", visit);
    visit_sources(detail.mutable_rock_list(), "list", visit);
    visit_sources(detail.mutable_rock_model(), "model", visit);
  }
  if (command.has_spice()) visit_sources(command.mutable_spice()->mutable_kernel(), "kernel", visit);
  if (command.entity().has_model()) visit("model", *command.mutable_entity()->mutable_model());
  if (command.has_entity()) visit_sources(command.mutable_entity()->mutable_light(), "lights", visit);
  for (int n = 0; n < command.entity().emitter_size(); ++n) {
    Emitter& emitter = *command.mutable_entity()->mutable_emitter(n);
    if (emitter.has_texture()) visit("texture", *emitter.mutable_texture());
  }
  if (command.light().has_src()) visit("lights", *command.mutable_light()->mutable_src());
  if (command.texture().has_src()) visit("texture", *command.mutable_texture()->mutable_src());
  if (command.material().has_src()) visit("material", *command.mutable_material()->mutable_src());
  if (command.path().has_src()) visit("path", *command.mutable_path()->mutable_src());
  if (command.overlay().has_font_file()) visit("font", *command.mutable_overlay()->mutable_font_file());
  if (command.has_skybox()) visit_faces(*command.mutable_skybox(), visit);
}

void read_in_text(Command& command) {
  if (command.material().has_src()) {
    Material& material = *command.mutable_material();
    if (!material.has_code()) material.set_code(ensure_utf8(read_file(material.src())));
    material.set_named_at(material.src());
    material.clear_src();
  }
  if (command.path().has_src()) {
    Path path = read_path_file(command.path().src());
    overwrite(path, command.path());
    path.set_named_at(path.src());
    path.clear_src();
    *command.mutable_path() = std::move(path);
  }
}

bool may_name_files(const Command& command) {
  return command.has_terrain() || command.has_spice() || command.entity().has_model() ||
         command.entity().light_size() > 0 || command.entity().emitter_size() > 0 ||
         command.light().has_src() || command.has_skybox() || command.texture().has_src() ||
         command.material().has_src() || command.path().has_src() || command.overlay().has_font_file();
}

}  // namespace earthrise::command
