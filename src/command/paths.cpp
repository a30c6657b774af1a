#include "command/paths.h"

#include <google/protobuf/message.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "command/schema.pb.h"
#include "core/error.h"
#include "core/text.h"

namespace earthrise::command {
namespace {

Message& group_in(Message& message, std::string_view word, int place) {
  std::string name(word);
  std::ranges::replace(name, '-', '_');
  const auto* field = message.GetDescriptor()->FindFieldByName(name);
  const bool is_list =
      field_kind(message, word) == FieldKind::group && field != nullptr && field->is_repeated();
  const int count = is_list ? message.GetReflection()->FieldSize(message, field) : 0;
  if (place < 0 || place > count)
    throw InputError("{} has no number {} yet. Count from 0, in order.", quote(word), place);
  return place < count ? *message.GetReflection()->MutableRepeatedMessage(&message, field, place)
                       : open_group(message, word);
}

struct PathEnd {
  Message& message;
  std::string word;
};

PathEnd follow_path(Message& message, std::string_view path) {
  const size_t dot = path.find('.');
  if (dot == std::string_view::npos) return {message, std::string(path)};
  std::string_view rest = path.substr(dot + 1);
  int place = 0;
  if (const char* end = std::from_chars(rest.begin(), rest.end(), place).ptr;
      end != rest.end() && *end == '.')
    rest = {end + 1, rest.end()};
  return follow_path(group_in(message, path.substr(0, dot), place), rest);
}

}  // namespace

void set_path(Message& message, std::string_view path, std::string_view text) {
  const auto [group, word] = follow_path(message, path);
  constexpr std::array may_be_empty{"Entity.parent",  "Entity.text", "Entity.texture", "Entity.material",
                                    "Entity.path",    "Camera.path", "Overlay.text",   "Overlay.parent",
                                    "Overlay.window", "Signal.text"};
  const auto& type = *group.GetDescriptor();
  if (trim(text).empty() && std::ranges::count(may_be_empty, type.name() + '.' + word) > 0)
    return group.GetReflection()->SetString(&group, type.FindFieldByName(word), "");
  set_field(group, word, text);
}

void set_path(Message& message, std::string_view path, std::span<const double> numbers) {
  const auto [group, word] = follow_path(message, path);
  set_field(group, word, numbers);
}

}  // namespace earthrise::command
