#include "runtime/identity.h"

#include "command/display.h"
#include "core/hash.h"
#include "record/data_files.h"

namespace earthrise::runtime {
namespace {
namespace identifying {

/// And of all that it holds.
void clear_places(google::protobuf::Message& message) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const auto* field : fields) {
    if (field->name() == "named_at") reflection.ClearField(&message, field);
    if (field->message_type() == nullptr) continue;
    if (!field->is_repeated()) clear_places(*reflection.MutableMessage(&message, field));
    for (int n = 0; field->is_repeated() && n < reflection.FieldSize(message, field); ++n)
      clear_places(*reflection.MutableRepeatedMessage(&message, field, n));
  }
}

/// Notes the file, and leaves only its last name.
void add_file(cluster::Identity& identity, std::string_view kind, std::string& name) {
  constexpr int64_t most_read = 1 << 20;
  const std::optional<record::NamedFile> file = record::file_named(kind, name);
  const record::Fingerprint print =
      file ? record::fingerprint_of(file->path, most_read).value_or(record::Fingerprint())
           : record::Fingerprint();
  Digest digest;
  digest.add(print.size);
  digest.add(print.crc);
  identity.files.push_back({name, digest.value()});
  name = std::filesystem::path(name).filename();
}

uint64_t digest_of_screens(const command::Display& whole, cluster::Identity& identity) {
  command::Display display;
  *display.mutable_calibration() = whole.calibration();
  *display.mutable_screen() = whole.screen();
  *display.mutable_eye() = whole.eye();
  display.set_head(whole.head());
  display.set_oversample(whole.oversample());
  for (command::DisplayChannel channel : whole.channel()) {
    channel.clear_mesh();
    channel.clear_window();
    channel.clear_viewport();
    clear_places(channel);
    command::DisplayChannel bare;
    bare.set_name(channel.name());
    if (channel.ByteSizeLong() > bare.ByteSizeLong()) *display.add_channel() = std::move(channel);
  }
  command::for_each_file_name(display, [&](std::string& name) { add_file(identity, "calibration", name); });
  clear_places(display);
  Digest digest;
  digest.add(display.SerializeAsString());
  return digest.value();
}

}  // namespace identifying
}  // namespace

cluster::Identity identity_of(const Setup& setup, std::string program) {
  cluster::Identity identity{std::move(program)};
  std::vector<command::Command> commands = setup.scene.commands;
  for (const command::EntityType& type : setup.scene.settings.type())
    *commands.emplace_back().mutable_entity() = type.entity();
  Digest scene;
  for (command::Command& command : commands) {
    if (command.has_time() || command.has_exposure() || command.has_use_terrain()) continue;
    if (command.has_terrain()) record::list_folders(*command.mutable_terrain());
    command::for_each_file_name(command, [&](std::string_view kind, std::string& name) {
      identifying::add_file(identity, kind, name);
    });
    identifying::clear_places(command);
    scene.add(command.SerializeAsString());
  }
  identity.scene = scene.value();
  if (setup.is_replay() && !setup.scene.files.empty()) {
    std::string played = setup.scene.files.back();
    identifying::add_file(identity, "replay", played);
  }
  identity.display = identifying::digest_of_screens(setup.scene.settings.display(), identity);
  return identity;
}

}  // namespace earthrise::runtime
