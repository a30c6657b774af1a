#pragma once

#include <earthrise.h>

#include <memory>

#include "process.h"

namespace earthrise::testing {

using Text = std::map<std::string, std::string>;
using Point = std::array<double, 3>;

/// The C library's client, with short ways to call it.
class Client {
 public:
  /// Connects. Unless the options say otherwise, it starts no viewer.
  explicit Client(const std::string& address, const std::multimap<std::string, std::string>& options = {}) {
    er_option(*this, "address", address.c_str());
    er_option(*this, "start", "never");
    er_option(*this, "timeout", "120");
    for (const auto& [name, value] : options)
      EXPECT_EQ(er_option(*this, name.c_str(), value.c_str()), ER_OK) << error();
    EXPECT_EQ(er_connect(*this), ER_OK) << error();
  }

  operator er_client*() const { return client_.get(); }
  [[nodiscard]] std::string error() const { return er_error(*this); }

  /// Ends the command that is begun with these words, and gives the viewer's refusal; empty for none.
  std::string send(const Text& words) const {
    for (const auto& [word, text] : words) er_text(*this, word.c_str(), text.c_str());
    return er_send(*this) == ER_OK && er_sync(*this) == ER_OK ? "" : error();
  }
  std::string command(const char* kind, const Text& words) const {
    er_command(*this, kind);
    return send(words);
  }
  /// Does not wait for the viewer.
  int add(const std::string& name, const Text& words) const {
    const int id = er_add(*this, name.c_str());
    for (const auto& [word, text] : words) er_text(*this, word.c_str(), text.c_str());
    EXPECT_EQ(er_send(*this), ER_OK) << error();
    return id;
  }
  int step(double time, int id, const Point& at) const {
    return std::min({er_begin_step(*this, time), er_pose(*this, id, at.data(), nullptr), er_end_step(*this)});
  }
  [[nodiscard]] er_hit cast(const Point& from, const Point& to, int mask = 0) const {
    const er_ray ray{{from[0], from[1], from[2]}, {to[0], to[1], to[2]}, 0, mask};
    er_hit hit;
    EXPECT_EQ(er_cast(*this, 1, &ray, &hit), ER_OK) << error();
    return hit;
  }

 private:
  std::unique_ptr<er_client, void (*)(er_client*)> client_{er_new(), er_free};
};

}  // namespace earthrise::testing
