#pragma once

#include <array>
#include <bitset>
#include <span>
#include <unordered_map>

#include "net/native.pb.h"

namespace earthrise::client {

/// A client's things, and all that it has said but not yet sent. Of one thing's aspect only the latest
/// numbers are kept, whereas commands all are. Its functions throw Failure.
class Outbox {
 public:
  /// The same id for the same name, until that is removed.
  [[nodiscard]] int id_for(const std::string& name);
  void require_known(int id) const;

  void add(wire::Words words);
  void add_time(double time);
  void set(int id, wire::Aspect aspect, std::span<const double> numbers);

  [[nodiscard]] bool is_empty() const { return request_.item().empty() && changed_.empty(); }
  /// Of its commands.
  [[nodiscard]] size_t bytes() const { return bytes_; }
  /// With all that waits. Call `clear` once it is sent.
  [[nodiscard]] wire::Request& request();
  void clear();

 private:
  struct Thing {
    std::string name;
    /// As last set; empty if a command may have changed them since.
    std::array<std::vector<double>, wire::Aspect_ARRAYSIZE> numbers;
    std::bitset<wire::Aspect_ARRAYSIZE> unsent;
    bool is_listed = false;
    bool may_be_carried = false;
  };

  void add_rows(std::span<const int> ids);

  std::unordered_map<int, Thing> things_;
  std::unordered_map<std::string, int> id_of_name_;
  int next_id_ = 0;
  /// The ids of those that are listed.
  std::vector<int> changed_;
  wire::Request request_;
  size_t bytes_ = 0;
};

}  // namespace earthrise::client
