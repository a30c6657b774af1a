#include "command/names.h"

namespace earthrise::command {

const google::protobuf::Message& kind_of(const Command& command) {
  return Command::GetReflection()->GetMessage(
      command, Command::GetDescriptor()->FindFieldByNumber(command.kind_case()));
}

google::protobuf::Message& kind_of(Command& command) {
  return *Command::GetReflection()->MutableMessage(
      &command, Command::GetDescriptor()->FindFieldByNumber(command.kind_case()));
}

std::string word_of_kind(const Command& command) {
  std::string word = Command::descriptor()->FindFieldByNumber(command.kind_case())->name();
  std::ranges::replace(word, '_', '-');
  return word;
}

std::string name_in(const Command& command) {
  const google::protobuf::Message& kind = kind_of(command);
  const auto* name = kind.GetDescriptor()->FindFieldByName("name");
  return name != nullptr ? kind.GetReflection()->GetString(kind, name) : "";
}

std::optional<Command> removal_of(const Command& command) {
  Command removal;
  auto& kind = *Command::GetReflection()->MutableMessage(
      &removal, Command::GetDescriptor()->FindFieldByNumber(command.kind_case()));
  const auto* name = kind.GetDescriptor()->FindFieldByName("name");
  const auto* remove = kind.GetDescriptor()->FindFieldByName("remove");
  if (name == nullptr || remove == nullptr) return {};
  kind.GetReflection()->SetString(&kind, name, name_in(command));
  kind.GetReflection()->SetBool(&kind, remove, true);
  return removal;
}

}  // namespace earthrise::command
