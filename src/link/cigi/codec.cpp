#include "link/cigi/codec.h"

#include <cmath>
#include <limits>
#include <map>
#include <optional>
#include <utility>

#include "link/cigi/codec_layouts.h"
#include "link/wire.h"

namespace earthrise::link::cigi {
namespace {

using Bytes = std::span<const std::byte>;

constexpr size_t first_packet_size = 24;

class HeadingFinder : public Rows {
 public:
  using Rows::Rows;
  Heading found;

 private:
  bool on_packet(std::string_view /*name*/, Heading heading) override {
    found = heading;
    return false;
  }
};

class PacketReader : public Rows {
 public:
  PacketReader(Bytes bytes, const Dialect& dialect)
      : Rows(dialect.version), bytes_(bytes), order_(dialect.order) {}

  void text(std::string& text) override {
    for (size_t i = size_; i < bytes_.size() && bytes_[i] != std::byte{0}; ++i)
      text += static_cast<char>(bytes_[i]);
  }

  [[nodiscard]] bool is_whole() const { return bytes_.size() >= size_; }
  [[nodiscard]] bool is_finite() const { return is_finite_; }

 private:
  bool on_packet(std::string_view /*name*/, Heading heading) override {
    size_ = heading.size;
    return is_whole();
  }

  double on_field(std::string_view /*name*/, double /*value*/, Wire wire, Spot spot) override {
    const double value = read(wire, spot);
    is_finite_ = is_finite_ && std::isfinite(value);
    return value;
  }

  [[nodiscard]] double read(Wire wire, Spot spot) const {
    constexpr uint32_t most_seconds = 60;
    switch (wire) {
      case Wire::u8:
        return (number_at<uint8_t>(bytes_, spot.byte, order_) >> spot.bit) &
               (spot.bits > 0 ? (1 << spot.bits) - 1 : 0xFF);
      case Wire::i8:
        return number_at<int8_t>(bytes_, spot.byte, order_);
      case Wire::u16:
        return number_at<uint16_t>(bytes_, spot.byte, order_);
      case Wire::u32:
        return number_at<uint32_t>(bytes_, spot.byte, order_);
      case Wire::f32:
        return number_at<float>(bytes_, spot.byte, order_);
      case Wire::f64:
        return number_at<double>(bytes_, spot.byte, order_);
      case Wire::u32_or_f32:
        return read(read(Wire::u32, spot) <= most_seconds ? Wire::u32 : Wire::f32, spot);
    }
    return 0;
  }

  Bytes bytes_;
  std::endian order_;
  size_t size_ = 0;
  bool is_finite_ = true;
};

class PacketWriter : public Rows {
 public:
  PacketWriter(std::vector<std::byte>& datagram, const Dialect& dialect)
      : Rows(dialect.version), datagram_(datagram), start_(datagram.size()), dialect_(dialect) {}

  void text(std::string& text) override {
    constexpr size_t longest = 99;
    const Bytes letters = std::as_bytes(std::span(text.data(), std::min(text.size(), longest)));
    datagram_.insert(datagram_.end(), letters.begin(), letters.end());
    set_size((datagram_.size() - start_) / 8 * 8 + 8);
  }

 private:
  bool on_packet(std::string_view /*name*/, Heading heading) override {
    if (heading.size == 0) return false;
    set_size(heading.size);
    dialect_.version == 4 ? put<uint16_t>(2, heading.id) : put<uint8_t>(0, heading.id);
    return true;
  }

  double on_field(std::string_view /*name*/, double value, Wire wire, Spot spot) override {
    constexpr double largest = std::numeric_limits<float>::max();
    if (wire == Wire::f64) {
      put<double>(spot.byte, value);
    } else if (wire == Wire::f32 || wire == Wire::u32_or_f32) {
      put<float>(spot.byte, std::clamp(value, -largest, largest));
    } else if (const auto whole = static_cast<int64_t>(value); wire == Wire::u32) {
      put<uint32_t>(spot.byte, whole);
    } else if (wire == Wire::u16) {
      put<uint16_t>(spot.byte, whole);
    } else {
      datagram_[start_ + spot.byte] |=
          static_cast<std::byte>(spot.bits > 0 ? (whole & ((1 << spot.bits) - 1)) << spot.bit : whole & 0xFF);
    }
    return value;
  }

  void set_size(size_t size) {
    datagram_.resize(start_ + size);
    dialect_.version == 4 ? put<uint16_t>(0, size) : put<uint8_t>(1, size);
  }

  template <class Number>
  void put(size_t offset, auto value) {
    put_number(datagram_, start_ + offset, static_cast<Number>(value), dialect_.order);
  }

  std::vector<std::byte>& datagram_;
  size_t start_;
  Dialect dialect_;
};

/// A blank packet of each kind, by its id.
template <size_t... kinds>
std::map<int, Packet> blank_packets(int version, std::index_sequence<kinds...> /*all*/) {
  std::map<int, Packet> blanks;
  for (Packet packet : {Packet(std::in_place_index<kinds>)...}) {
    HeadingFinder finder(version);
    describe_packet(packet, finder);
    if (finder.found.size > 0) blanks.emplace(finder.found.id, packet);
  }
  return blanks;
}

const std::map<int, Packet>& blanks_of(int version) {
  constexpr auto all = std::make_index_sequence<std::variant_size_v<Packet>>();
  static const std::array blanks{blank_packets(3, all), blank_packets(4, all)};
  return blanks.at(version - 3);
}

int byte_at(Bytes bytes, size_t offset) { return std::to_integer<int>(bytes[offset]); }

bool starts_before_4(Bytes bytes) {
  return bytes.size() >= 8 && (byte_at(bytes, 0) == 1 || byte_at(bytes, 0) == 101);
}

/// By its IG Control or its Start of Frame.
std::optional<Dialect> dialect_of(Bytes bytes) {
  if (bytes.size() < first_packet_size) return {};
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    const auto word = [&](size_t offset) { return number_at<uint16_t>(bytes, offset, order); };
    if (starts_before_4(bytes) && std::cmp_greater_equal(byte_at(bytes, 1), first_packet_size) &&
        byte_at(bytes, 2) == 3 && word(6) == byte_swap_magic)
      return Dialect{3, order};
    if (word(0) >= first_packet_size && word(0) < 256 && (word(2) == 0 || word(2) == 0xFFFF) &&
        byte_at(bytes, 4) == 4)
      return Dialect{4, order};
  }
  return {};
}

}  // namespace

Message decode(Bytes datagram) {
  const std::optional<Dialect> dialect = dialect_of(datagram);
  if (!dialect) {
    const bool is_old = starts_before_4(datagram) && byte_at(datagram, 1) == 16 && byte_at(datagram, 2) <= 3;
    return {is_old ? Flaw::too_old : Flaw::not_cigi};
  }
  constexpr size_t least_size = 4;
  const bool is_4 = dialect->version == 4;
  const std::map<int, Packet>& blanks = blanks_of(dialect->version);
  Message message{Flaw::none, *dialect};
  for (Bytes rest = datagram; !rest.empty();) {
    if (rest.size() < least_size) return {Flaw::wrong_size};
    const size_t size = is_4 ? number_at<uint16_t>(rest, 0, dialect->order) : byte_at(rest, 1);
    const int id = is_4 ? number_at<uint16_t>(rest, 2, dialect->order) : byte_at(rest, 0);
    if (size < least_size || size > rest.size()) return {Flaw::wrong_size};
    PacketReader reader(rest.first(size), *dialect);
    rest = rest.subspan(size);
    const auto blank = blanks.find(id);
    if (blank == blanks.end()) {
      message.skipped.push_back(id);
      continue;
    }
    describe_packet(message.packets.emplace_back(blank->second), reader);
    if (!reader.is_whole()) return {Flaw::wrong_size};
    if (reader.is_finite()) continue;
    message.packets.pop_back();
    ++message.not_finite;
  }
  return message;
}

void append(std::vector<std::byte>& datagram, Packet packet, const Dialect& dialect) {
  PacketWriter writer(datagram, dialect);
  describe_packet(packet, writer);
}

uint32_t ticks_of(double seconds) {
  constexpr double wrap = 4294967296.0;
  return static_cast<uint32_t>(std::llround(std::fmod(seconds * ticks_per_second, wrap)));
}

}  // namespace earthrise::link::cigi
