#pragma once

#include "run.h"

/// What the C functions are given.
struct er_client {
  earthrise::client::Options options;
  /// Null until it is connected, and once it is closed.
  std::unique_ptr<earthrise::client::Run> run;
  /// Why `er_connect` last failed.
  std::optional<earthrise::client::Failure> unconnected;
  /// The command that is being put together, and the first mistake in it.
  std::optional<earthrise::wire::Words> words;
  std::optional<earthrise::client::Failure> mistake;
  std::string error;
  std::string event;
  std::vector<double> returns;
};

namespace earthrise::client {

/// Runs the body of a C function, which gives nothing or what to return. No exception leaves it.
template <class Body>
int guarded(er_client* client, const Body& body) {
  if (client == nullptr) return ER_INVALID;
  try {
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
      return ER_OK;
    } else {
      return body();
    }
  } catch (const Failure& failure) {
    client->error = failure.what();
    return failure.code();
  } catch (const std::exception& error) {
    client->error = error.what();
    return ER_INVALID;
  }
}

inline Run& run_of(er_client* client) {
  if (client->unconnected) throw Failure(client->unconnected->code(), client->unconnected->what());
  require(client->run != nullptr, "the client is not connected. Call er_connect first.");
  return *client->run;
}

inline std::string text_of(const char* text) {
  require(text != nullptr, "a text is null.");
  return text;
}

template <class Item>
std::span<Item> array_of(Item* items, size_t count, size_t width = 1) {
  constexpr size_t most_numbers = size_t{1} << 25;
  require(items != nullptr || count == 0, "an array is null.");
  require(count <= most_numbers / width, "an array is too long. Give at most 33 million numbers at once.");
  return {items, count * width};
}

}  // namespace earthrise::client
