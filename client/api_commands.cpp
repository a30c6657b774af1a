// The C functions for a client's life and its commands.
#include <filesystem>
#include <fstream>
#include <utility>

#include "handle.h"

namespace earthrise::client {
namespace {

constexpr size_t largest_file = 250 << 20;

/// Runs a part of a command. `er_send` gives its failure again.
template <class Body>
int composing(er_client* client, const Body& body) {
  const int result = guarded(client, body);
  if (result < 0 && client != nullptr && !client->mistake) client->mistake.emplace(result, client->error);
  return result;
}

wire::Words& begin_command(er_client* client, const std::string& kind) {
  client->mistake.reset();
  client->words.emplace().set_kind(kind);
  run_of(client);
  return *client->words;
}

wire::Word& add_word(er_client* client, const char* name) {
  if (!client->words)
    throw Failure(ER_INVALID, "no command is begun. Call er_command, er_add or er_change first.");
  wire::Word& word = *client->words->add_word();
  word.set_name(text_of(name));
  return word;
}

std::string bytes_of_file(const std::filesystem::path& file) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(file, error);
  if (error) throw Failure(ER_INVALID, file.string() + ": " + error.message() + ". Check the path.");
  if (size > largest_file)
    throw Failure(
        ER_INVALID,
        file.string() + " is over 250 MB. Put it in one of the viewer's asset folders, and name it.");
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    throw Failure(ER_INVALID, file.string() + " cannot be read.");
  return bytes;
}

}  // namespace
}  // namespace earthrise::client

using namespace earthrise::client;

const char* er_version() { return EARTHRISE_VERSION; }

er_client* er_new() { return new (std::nothrow) er_client; }

int er_option(er_client* client, const char* name, const char* value) {
  return guarded(client, [&] {
    require(!client->run, "options come before er_connect.");
    client->options.set(text_of(name), text_of(value));
  });
}

int er_connect(er_client* client) {
  const int result = guarded(client, [&] {
    require(!client->run, "the client is connected already.");
    client->run = std::make_unique<Run>(client->options);
    client->unconnected.reset();
  });
  if (client != nullptr && !client->run) client->unconnected.emplace(result, client->error);
  return result;
}

int er_close(er_client* client) {
  return guarded(client, [&] {
    if (const std::unique_ptr<Run> run = std::move(client->run)) run->close();
  });
}

void er_free(er_client* client) {
  er_close(client);
  delete client;
}

const char* er_error(const er_client* client) {
  return client != nullptr ? client->error.c_str() : "the client is null.";
}

int er_command(er_client* client, const char* kind) {
  return composing(client, [&] {
    begin_command(client, text_of(kind));
    require(text_of(kind) != "entity", "an entity's command begins with er_add or er_change.");
  });
}

int er_add(er_client* client, const char* name) {
  return composing(client, [&] {
    earthrise::wire::Words& words = begin_command(client, "entity");
    words.set_add(name != nullptr ? name : "");
    const int id = run_of(client).with_outbox([&](Outbox& outbox) { return outbox.id_for(words.add()); });
    words.set_id(id);
    return id;
  });
}

int er_change(er_client* client, int id) {
  return composing(client, [&] {
    begin_command(client, "entity").set_id(id);
    run_of(client).with_outbox([&](const Outbox& outbox) { outbox.require_known(id); });
  });
}

int er_remove(er_client* client, int id) {
  return guarded(client, [&] {
    earthrise::wire::Words words;
    words.set_kind("entity");
    words.set_id(id);
    words.set_remove(true);
    run_of(client).say(std::move(words));
  });
}

int er_text(er_client* client, const char* word, const char* text) {
  return composing(client, [&] { add_word(client, word).set_text(text_of(text)); });
}

int er_number(er_client* client, const char* word, double number) {
  return er_numbers(client, word, &number, 1);
}

int er_numbers(er_client* client, const char* word, const double* numbers, size_t count) {
  return composing(client, [&] {
    const std::span<const double> list = array_of(numbers, count);
    add_word(client, word).mutable_numbers()->Add(list.begin(), list.end());
  });
}

int er_file(er_client* client, const char* word, const char* path) {
  return composing(client, [&] {
    const std::filesystem::path file = text_of(path);
    earthrise::wire::Word& added = add_word(client, word);
    added.set_text(file.filename());
    added.set_file(bytes_of_file(file));
  });
}

int er_bytes(er_client* client, const char* word, const char* name, const void* bytes, size_t size) {
  return composing(client, [&] {
    require(bytes != nullptr && size <= largest_file, "a file's bytes are null, or over 250 MB.");
    earthrise::wire::Word& added = add_word(client, word);
    added.set_text(text_of(name));
    added.set_file(bytes, size);
  });
}

int er_send(er_client* client) {
  return guarded(client, [&] {
    std::optional<earthrise::wire::Words> words = std::exchange(client->words, {});
    if (const std::optional<Failure> mistake = std::exchange(client->mistake, {})) throw Failure(*mistake);
    if (!words) throw Failure(ER_INVALID, "no command is begun. Call er_command, er_add or er_change first.");
    run_of(client).say(std::move(*words));
  });
}

int er_sync(er_client* client) {
  return guarded(client, [&] { run_of(client).ask(earthrise::wire::ASK_SYNC, {}); });
}
