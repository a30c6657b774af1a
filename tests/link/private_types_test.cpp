#include <poll.h>

#include "link/intake.h"
#include "link/wire.h"
#include "scene/scene.h"
#include "support/hosting.h"
#include "support/rasters.h"
#include "support/vsap_packet.h"

namespace earthrise::link::private_types_test {

using ::testing::HasSubstr;

constexpr const char* scene_text = R"(<scene>
  <terrain name="plain"><elevation src="plain.tif" datum="ellipsoid"/></terrain>
  <terrain name="slope" number="7"><elevation src="slope.tif" datum="ellipsoid"/></terrain>
  <connect port="0" datum="ellipsoid">
    <object type="5" size="12">
      <field offset="0" type="u16" channel="gear" scale="0.01"/>
      <field offset="4" type="f32" part="#1" add="1"/>
      <field offset="8" type="i32" holds="terrain"/>
    </object>
    <setup type="3" size="8"><field offset="4" channel="flaps"/></setup>
    <object type="9" size="16">
      <field offset="0" type="f64" holds="lat"/><field offset="8" type="f64" holds="lon"/>
      <reply type="10" size="16">
        <field offset="0" type="f64" holds="height" scale="0.3048"/>
        <field offset="8" holds="normal-east"/><field offset="12" type="u8" holds="valid"/>
      </reply>
    </object>
  </connect>
  <scenery>
    <aircraft name="own" index="0" model="helicopter" pos="0,0,500"/>
    <entity name="hut" model="none" pos="0,0.005,2" datum="ground"/>
  </scenery>
</scene>)";

class PrivateTypes : public ::testing::Test {
 protected:
  PrivateTypes() {
    const testing::RasterSpec spec{.width = 20, .height = 20, .bounds = {-0.1, -0.1, 0.1, 0.1}};
    testing::write_dem(folder / "plain.tif", spec, [](double, double) { return 100; });
    testing::write_dem(folder / "slope.tif", spec, [](double lon, double) { return 2000 + lon * 11'131.95; });
    const scene::Scene scene = scene::load_scene(folder.write("scene.xml", scene_text));
    viewer = intake.emplace(world::World(scene.commands, {}, log), scene.settings, WallClock::now(), log)
                 .status()
                 .links.at(0)
                 .address;
  }

  template <class Number>
  static Number at(const net::Datagram& reply, size_t offset) {
    return number_at<Number>(reply.bytes, offset, std::endian::little);
  }

  net::Datagram ask(const Packet& packet) {
    EXPECT_FALSE(host.send(viewer, packet.bytes));
    pollfd watched{host.descriptor(), POLLIN};
    poll(&watched, 1, 20000);
    return host.receive().value();
  }

  testing::TempDir folder;
  Log log{[](const std::string& line) { ADD_FAILURE() << line; }};
  net::UdpSocket host = net::UdpSocket::listen({});
  net::Address viewer;
  std::optional<Intake> intake;
};

TEST_F(PrivateTypes, FieldsMoveChannelsAndPartsAndSwitchTheTerrain) {
  const auto hut = [&] {
    return to_geodetic(earth, intake->latest().snapshot->entities.at(1).pose.position).height;
  };
  EXPECT_NEAR(hut(), 102, 0.01);
  ASSERT_FALSE(
      host.send(viewer, Packet(1).object(5, 0, 0, 1).put(50).put(-0.25F).put(7).put(3).put(0.75F).bytes));
  const world::Entity own = intake->latest().snapshot->entities.at(0);
  EXPECT_EQ(own.articulation.channels[0], 0.5);
  EXPECT_EQ(own.articulation.channels[1], 0.75);
  std::vector<double> values;
  world::values_at(own, {}, values);
  EXPECT_EQ(values.at(0), 0.75);
  EXPECT_NEAR(hut(), 2002 + 55.66, 0.01);
}

TEST_F(PrivateTypes, HeightsAreAnsweredWithNoFrameAndSeeTheCommandsBeforeThem) {
  EXPECT_NEAR(at<double>(ask(Packet(1).object(9, 0, 0).put(0.0).put(0.0)), 40) * 0.3048, 100, 0.01);
  const net::Datagram reply = ask(Packet(3)
                                      .object(5, 0, 0)
                                      .put(0)
                                      .put(0.0F)
                                      .put(7)
                                      .object(9, 0, 41, 0, 2.5)
                                      .put(0.01)
                                      .put(0.02)
                                      .object(9, 0, 42)
                                      .put(30.0)
                                      .put(0.0));
  ASSERT_EQ(reply.bytes.size(), 16 + 2 * 40);
  EXPECT_THAT((std::vector{at<int>(reply, 12), at<int>(reply, 16), at<int>(reply, 24), at<int>(reply, 64)}),
              ::testing::ElementsAre(2, 10, 41, 42));
  EXPECT_EQ(at<double>(reply, 32), 2.5);
  EXPECT_NEAR(at<double>(reply, 40) * 0.3048, 2222.64, 0.01);
  EXPECT_NEAR(at<float>(reply, 48), -std::sin(std::atan(0.1)), 1e-3);
  EXPECT_EQ(at<uint8_t>(reply, 52), 1);
  EXPECT_EQ(at<uint8_t>(reply, 92), 0);
}

TEST(PrivateTypeDeclarations, MistakesAreRefused) {
  for (const auto& [type, complaint] :
       {std::pair("field { offset: 6 channel: CHANNEL_GEAR }", "does not lie within its 8 bytes"),
        {"field { offset: 0 }", "needs one meaning"},
        {"field { offset: 0 holds: MEANING_LAT }", "give the type a <reply>"},
        {"field { offset: 0 holds: MEANING_LAT } reply { type: 1 size: 4 }", "one that holds=\"lon\""}}) {
    const std::string settings = fmt::format("connect {{ object {{ type: 5 size: 8 {} }} }}", type);
    EXPECT_THAT(testing::input_error_of([&] { testing::Hosting{settings}; }), HasSubstr(complaint));
  }
}

}  // namespace earthrise::link::private_types_test
