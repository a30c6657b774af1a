#include <fstream>
#include <nlohmann/json.hpp>

#include "link/cigi/codec.h"
#include "link/cigi/codec_layouts.h"
#include "support/files.h"

namespace earthrise::link::cigi {
namespace {

using nlohmann::json;

/// A packet as the test data write it.
class Lister : public Rows {
 public:
  Lister(Packet packet, int version) : Rows(version) { describe_packet(packet, *this); }
  void text(std::string& text) override { listed["fields"]["text"] = text; }
  json listed;

 private:
  bool on_packet(std::string_view name, Heading /*heading*/) override {
    listed["packet"] = name;
    return true;
  }
  double on_field(std::string_view name, double value, Wire /*wire*/, Spot /*spot*/) override {
    listed["fields"][std::string(name)] = value;
    return value;
  }
};

std::vector<std::byte> from_hex(const std::string& hex) {
  std::vector<std::byte> bytes(hex.size() / 2);
  for (size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<std::byte>(std::stoi(hex.substr(2 * i, 2), nullptr, 16));
  return bytes;
}

json vectors(int version, const std::string& kind) {
  const std::string name = (version == 3 ? "cigi33_" : "cigi40_") + kind + ".json";
  return json::parse(std::ifstream(testing::shared_data("protocols/cigi") / name)).at("messages");
}

void expect_fields(const Packet& packet, int version, const json& expected, const std::string& order) {
  const json listed = Lister(packet, version).listed;
  json fields = expected.at("fields");
  fields.update(expected.value("reads_differently_" + order, json::object()));
  EXPECT_EQ(listed.at("packet"), expected.at("packet"));
  EXPECT_EQ(listed.at("fields"), fields);
}

TEST(CigiCodec, EveryVectorOfTheClassLibraryDecodesToItsValuesAndEncodesToItsBytes) {
  SKIP_WITHOUT_SHARED_DATA();
  int count = 0;
  for (const int version : {3, 4}) {
    for (const json& given : vectors(version, "packets")) {
      for (const std::string order : {"le", "be"}) {
        SCOPED_TRACE(::testing::Message() << given.at("name") << order << version);
        const std::vector<std::byte> bytes = from_hex(given.at("hex_" + order));
        const Message message = decode(bytes);
        ASSERT_EQ(message.packets.size(), given.at("packets").size());
        std::vector<std::byte> again;
        for (size_t i = 0; i < message.packets.size(); ++i) {
          expect_fields(message.packets[i], version, given.at("packets")[i], order);
          append(again, message.packets[i], message.dialect);
        }
        EXPECT_TRUE(again == bytes || given.at("packets").back().contains("reads_differently_" + order));
        ++count;
      }
    }
  }
  EXPECT_EQ(count, 2 * (136 + 144));
}

TEST(CigiCodec, PacketsWithoutALayoutAreSteppedOver) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const int version : {3, 4}) {
    for (const json& given : vectors(version, "skip")) {
      for (const std::string order : {"le", "be"}) {
        const Message message = decode(from_hex(given.at("hex_" + order)));
        ASSERT_EQ(message.packets.size(), 2);
        expect_fields(message.packets[1], version, given.at("last_packet"), order);
        ASSERT_EQ(message.skipped.size() + 2, given.at("ids_and_sizes").size());
        for (size_t i = 0; i < message.skipped.size(); ++i)
          EXPECT_EQ(message.skipped[i], given.at("ids_and_sizes")[i + 1][0]);
      }
    }
  }
}

TEST(CigiCodec, SizesAreCheckedAndALongerPacketIsReadAsFarAsItIsKnown) {
  const std::string control = "011803003100008000000000000000000000000000000000";
  EXPECT_EQ(decode({}).flaw, Flaw::not_cigi);
  EXPECT_EQ(decode(from_hex("01100300010000800000000000000000")).flaw, Flaw::too_old);
  for (const char* rest : {"1b", "1b00000000000000", "1b10000000000000", "0208000000000000"})
    EXPECT_EQ(decode(from_hex(control + rest)).flaw, Flaw::wrong_size) << rest;
  const Message longer = decode(from_hex(control + "1b10070000000000ffffffffffffffff"));
  EXPECT_EQ(std::get<PositionRequest>(longer.packets.at(1)).object_id, 7);
  const Message infinite = decode(from_hex(control + "071000000000000000"
                                                     "00807f00000000"));
  EXPECT_EQ(infinite.packets.size(), 1);
  EXPECT_EQ(infinite.not_finite, 1);
}

TEST(CigiCodec, SecondsOfTheDayMayBeWholeOrAFloat) {
  for (const char* seconds : {"1e000000", "0000f041"}) {
    const Message message = decode(from_hex(std::string("180000000400000100000000000000000000000000000000") +
                                            "1800080000000000" + seconds + "000000000000000000000000"));
    EXPECT_EQ(std::get<CelestialSphere>(message.packets.at(1)).seconds, 30);
  }
}

}  // namespace
}  // namespace earthrise::link::cigi
