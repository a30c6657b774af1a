#pragma once

#include "link/session.h"
#include "link/vsap/codec.h"

namespace earthrise::link::vsap {

/// The height requests of one datagram, which get one datagram back.
class HeightRequests {
 public:
  HeightRequests(std::shared_ptr<const command::Connect> connect, const net::Address& sender, float version)
      : connect_(std::move(connect)), sender_(sender), version_(version) {}

  /// `type` is one of the connection's.
  void add(const command::TypeSize& type, const Kept& request, Desk& desk);
  void ask(Desk& desk) &&;

 private:
  struct Request {
    const command::TypeSize* reply;
    int index;
    double time;
    /// Absent if it names no place.
    std::optional<LatLon> where;
  };

  [[nodiscard]] std::vector<std::byte> answer(const Request& request, const query::Scene& scene) const;

  std::shared_ptr<const command::Connect> connect_;
  net::Address sender_;
  float version_;
  std::vector<Request> requests_;
  size_t reply_bytes_ = 0;
};

}  // namespace earthrise::link::vsap
