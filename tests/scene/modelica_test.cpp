// OpenModelica's scenes and results, as the world holds them.

#include <glm/gtc/constants.hpp>
#include <sstream>

#include "scene/modelica/mechanism.h"
#include "scene/modelica/sources.h"
#include "support/files.h"
#include "support/modelica_files.h"
#include "world/cameras.h"
#include "world/local_frame.h"
#include "world/world.h"

namespace earthrise::scene::modelica {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using namespace earthrise::testing;

MATCHER_P2(IsWithin, metres, point, "") {
  *result_listener << fmt::format("which is {},{},{}", arg.x, arg.y, arg.z);
  return glm::distance(glm::dvec3(arg), point) < metres;
}
auto is_at(double x, double y, double z, double metres = 1e-6) {
  return IsWithin(metres, glm::dvec3(x, y, z));
}

Result parsed(const std::string& bytes, const std::vector<std::string>& names, size_t most = 1000) {
  std::istringstream file(bytes);
  return read_result(file, names, most);
}

class ModelicaResults : public ::testing::Test {
 protected:
  void play(const std::vector<std::filesystem::path>& sources) {
    animation_ = open_animation(sources, log_);
    std::vector<command::Command> commands = animation_->opening().commands;
    if (const auto camera = animation_->camera_for({})) commands.push_back(*camera);
    world_.emplace(commands, terrain::GroundOptions(), log_);
  }
  void open(const std::string& parts, const MatResult& result = {}) {
    folder_.write("m_res.mat", result.bytes());
    play({folder_.write("m_visual.xml", visual_xml(parts))});
  }
  const world::Entity& seen(const std::string& name, double seconds = 0) {
    for (const command::Command& command : animation_->commands_at(seconds)) world_->apply(command, {});
    EXPECT_EQ(world_->take_refused_row(), "");
    shown_ = world_->snapshot();
    return shown_->entities.at(std::ranges::find(shown_->entities, name, &world::Entity::name) -
                               shown_->entities.begin());
  }
  /// Of a point given in shares of its size, along its own axes.
  glm::dvec3 point_of(const std::string& name, const glm::dvec3& shares, double seconds = 0) {
    const world::Entity& entity = seen(name, seconds);
    return shown_->frame->to_local(entity.pose).to_parent(shares * entity.thing->design.size);
  }
  glm::dvec3 end_of(const std::string& name, double seconds = 0) {
    return point_of(name, {0.5, 0, 0}, seconds);
  }
  const model::Design& design_of(const std::string& name, double seconds = 0) {
    return seen(name, seconds).thing->design;
  }

  TempDir folder_;
  std::string said_;
  Log log_{[this](const std::string& line) { said_ += line + '\n'; }};
  std::shared_ptr<const Animation> animation_;
  std::optional<world::World> world_;
  std::shared_ptr<const world::Snapshot> shown_;
};

TEST_F(ModelicaResults, ThePendulumsEndsAreTheModelsOwnToATenthOfAMillimetre) {
  SKIP_WITHOUT_SHARED_DATA();
  play({shared_data("modelica/DoublePendulum_visual.xml")});
  for (const auto& [time, x1, y1, x2, y2] :
       {std::array<double, 5>{2, 0.499677, -0.017979, 0.794552, -0.421771},
        {0, 0.5, 0, 1, 0},
        {1, -0.487293, -0.112007, -0.966517, 0.030627}}) {
    EXPECT_THAT(end_of("boxBody1.frameTranslation.shape", time), is_at(x1, y1, 0, 1e-4));
    EXPECT_THAT(end_of("boxBody2.frameTranslation.shape", time), is_at(x2, y2, 0, 1e-4));
  }
}

TEST_F(ModelicaResults, EachSampleStaysOverTheFloorAndInThePicture) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& [name, shapes, length] : {std::tuple("DoublePendulum", 19, 3.0),
                                             {"SpringMassSystem", 24, 5},
                                             {"RobotR3", 15, 1.833},
                                             {"EngineV6", 55, 0.2}}) {
    play({shared_data(fmt::format("modelica/{}_visual.xml", name))});
    EXPECT_NEAR(animation_->length(), length, 1e-3);
    ASSERT_EQ(world_->state().entities.size(), shapes);
    double widest = 0;
    for (int step = 0; step <= 17; ++step) {
      seen(world_->state().entities[0].name, length * step / 17);
      const world::Pane pane = world::panes_of(*shown_).at(0);
      for (const world::Entity& entity : shown_->entities) {
        const glm::dvec3 way =
            glm::conjugate(pane.eye.parent_from_body) * (entity.pose.position - pane.eye.position);
        widest = std::max(widest, std::max(std::abs(way.y), std::abs(way.z) * 16 / 9) / way.x /
                                      std::tan(glm::radians(*pane.fov / 2)));
        EXPECT_GT(shown_->frame->to_local(entity.pose).position.y, shown_->frame->floor) << entity.name;
      }
    }
    EXPECT_TRUE(widest > 0.6 && widest < 0.95) << name << widest;
    EXPECT_EQ(said_, "");
  }
}

TEST_F(ModelicaResults, TheEnginesRodsStayOnTheirCranksBetweenSamplesThirtyDegreesApart) {
  SKIP_WITHOUT_SHARED_DATA();
  play({shared_data("modelica/EngineV6_visual.xml")});
  for (const double time : {0.185, 0.195, 0.1983}) {
    const glm::dvec3 crank = end_of("cylinder1.crank2.frameTranslation.shape", time);
    EXPECT_THAT(point_of("cylinder1.b1.cylinder", {}, time), is_at(0.15, crank.y, crank.z, 5e-4));
  }
}

TEST(ModelicaMat, EveryLayoutGivesAliasesNegationsAndConstants) {
  for (const bool is_transposed : {true, false}) {
    for (const bool is_single : {true, false}) {
      const MatResult file{{0, 1, 3}, {{"a.T[1, 2]", {4, 5, 6.5}}, {"k", {7}}}, is_transposed, is_single};
      const Result result = parsed(file.bytes(), {"minus.a.T[1,2]", "a.T[1,2]", "minus.k", "time", "other"});
      EXPECT_THAT(result.times, ElementsAre(0, 1, 3));
      EXPECT_THAT(
          (std::array{result.value(0, 2), result.value(1, 1), result.value(2, 1), result.value(3, 2)}),
          ElementsAre(-6.5, 5, -7, 3));
      EXPECT_FALSE(result.variables[4].is_found);
      EXPECT_EQ(result.series.size(), 2);
      EXPECT_TRUE(result.warnings.empty());
    }
  }
}

TEST(ModelicaMat, ACrashedOrCutRunPlaysAsFarAsItGoesAndALongOneIsThinned) {
  const std::string whole = MatResult{{0, 1, 2, 3, 4, 5}, {{"a", {5, 6, 7, 8, 9, 10}}}}.bytes();
  std::string uncounted = whole.substr(0, whole.size() - 3);
  uncounted[whole.rfind("data_2") - 12] = 0;
  for (const std::string& bytes : {uncounted, whole.substr(0, whole.size() - 3)}) {
    EXPECT_THAT(parsed(bytes, {"a"}).times, ElementsAre(0, 1, 2, 3, 4));
    EXPECT_THAT(parsed(bytes, {"a"}).warnings, ElementsAre(HasSubstr("only 5 samples")));
  }
  EXPECT_THAT(parsed(whole + std::string(32, '\0'), {"a"}).times, ElementsAre(0, 1, 2, 3, 4, 5));
  EXPECT_THAT(parsed(whole, {"a"}, 8).series[1], ElementsAre(5, 7, 9, 10));
  for (size_t size = 0; size < whole.size() - size_t{5} * 16; ++size)
    EXPECT_THAT(input_error_of([&] { std::ignore = parsed(whole.substr(0, size), {"a"}); }),
                HasSubstr("imulat"));
}

TEST_F(ModelicaResults, ShapesStartAtTheirOriginWhateverTheirDirections) {
  // T's rows are the object's axes: this one's x is the world's y.
  open(shape_xml(
           "turned", "box",
           {{"T", "0 1 0 -1 0 0 0 0 1"}, {"r", "1 2 3"}, {"r_shape", "0.5 0 0"}, {"widthDir", "1 0 3"}}) +
       shape_xml("back", "cone", {{"length", "-2"}, {"extra", "0.25"}}) +
       shape_xml("parallel", "spring", {{"lengthDir", "0 -3 0"}, {"extra", "7"}}) +
       shape_xml("nowhere", "sphere", {{"lengthDir", "0 0 0"}, {"color", "255 0 999"}}) +
       shape_xml("gear", "gearwheel", {{"extra", "-31"}}) + shape_xml("rod", "cylinder", {{"extra", "1"}}) +
       shape_xml("pipe", "pipecylinder", {{"extra", "0.5"}}) + shape_xml("pipe", "beam") +
       shape_xml("none", "cylinder", {{"length", "0"}}));
  EXPECT_THAT(point_of("turned", {0.5, 0.5, 0}), is_at(1, 3.5, 3.1));
  EXPECT_THAT(end_of("back"), is_at(-2, 0, 0));
  EXPECT_THAT(end_of("parallel"), is_at(0, -1, 0));
  EXPECT_THAT(end_of("nowhere"), is_at(1, 0, 0));
  EXPECT_THAT(*seen("nowhere").coat.colour, is_at(1, 0, 1));
  EXPECT_EQ(seen("nowhere").coat.gloss, 0.5F);
  EXPECT_EQ(design_of("back").ratio, 0.25);
  EXPECT_EQ(design_of("parallel").windings, 7);
  EXPECT_EQ(design_of("gear").teeth, -31);
  EXPECT_TRUE(design_of("rod").marked);
  EXPECT_EQ(design_of("pipe").ratio, 0.5);
  EXPECT_EQ(design_of("pipe#2").form, model::Form::beam);
  EXPECT_THAT(design_of("none").size, is_at(0, 0, 0));
  EXPECT_FALSE(shown_->has_planet);
  EXPECT_NEAR(shown_->frame->floor, -1.01, 0.01);
}

TEST_F(ModelicaResults, TreesOfExpressionsAreWorkedOut) {
  const std::string power = "<binary><cref>a</cref><op>pow</op><exp>2</exp></binary>";
  const std::string minus = "<unary><op>uminus_arr</op><exp>/*Real*/(a)</exp></unary>";
  const std::string late =
      "<relation><exp1><cref>time</cref></exp1><op>greater</op><exp2><exp>0.5</exp></exp2></relation>";
  const std::string both =
      "<lbinary>" + late + "<op>and</op><lunary><op>not</op><bconst>false</bconst></lunary></lbinary>";
  open(shape_xml("s", "cone",
                 {{"r", "<ifexp><cond>" + both + "</cond><then>" + power + "</then><else>" + minus +
                            "</else></ifexp> "
                            "<call><path>atan2</path><expLst><enum>1</enum><exp>0</exp></expLst></call> "
                            "<call><path>der</path><expLst><cref>a</cref></expLst></call>"},
                  {"extra", "time"},
                  {"color", "0 0 blue"}}),
       {{0, 1}, {{"a", {2, 3}}, {"der(a)", {4}}, {"blue", {0, 255}}}});
  EXPECT_THAT(point_of("s", {-0.5, 0, 0}, 1), is_at(9, glm::half_pi<double>(), 4));
  EXPECT_THAT(*seen("s", 1).coat.colour, is_at(0, 0, 1));
  EXPECT_EQ(design_of("s", 0.25).ratio, 0.25);
  EXPECT_THAT(point_of("s", {-0.5, 0, 0}), is_at(-2, glm::half_pi<double>(), 4));
}

TEST_F(ModelicaResults, AFastCrankKeepsToItsCircleAndAnEventStaysSharp) {
  MatResult result{{10, 11, 12, 13, 13, 14, 15}, {{"c", {}}, {"s", {}}, {"jump", {0, 0, 0, 0, 5, 6, 7}}}};
  for (const double time : result.times) {
    result.variables[0].second.push_back(std::cos(time));
    result.variables[1].second.push_back(std::sin(time));
  }
  open(shape_xml("crank", "box", {{"T", "c s 0 minus.s c 0 0 0 1"}}) +
           shape_xml("ball", "sphere", {{"r", "-1 jump 0"}}),
       result);
  for (const double time : {0.5, 1.3, 2.5})
    EXPECT_THAT(end_of("crank", time), is_at(std::cos(10 + time), std::sin(10 + time), 0, 2e-3));
  EXPECT_THAT(end_of("ball", 2.99), is_at(0, 0, 0));
  EXPECT_THAT(end_of("ball", 3), is_at(0, 5, 0));
  EXPECT_THAT(end_of("ball", 3.5), is_at(0, 5.5, 0));
  EXPECT_THAT(end_of("ball", 99), is_at(0, 7, 0));
}

TEST_F(ModelicaResults, VectorsOfOneQuantityShareAScaleAndGravityTellsWhichWayIsUp) {
  open(shape_xml("world.gravityArrowLine", "box",
                 {{"lengthDir", "0 0 -1"}, {"length", "2"}, {"width", "2"}, {"height", "1"}}) +
           vector_xml("push", "0 f 0", "1", "true", "false") +
           vector_xml("pull", "500 0 0", "1", "false", "false") +
           vector_xml("torque", "0 0 0.1", "2", "false", "true") +
           vector_xml("place", "4 0 0", "7", "false", "false") + "<surface><ident>torus</ident></surface>",
       {{0, 1}, {{"f", {0, 2000}}}});
  // The box's diagonal is 3, and the longest arrows are a third of that.
  EXPECT_THAT(point_of("push", {}, 1), is_at(0, -1, 0));
  EXPECT_THAT(design_of("push").size, is_at(0, 0, 0));
  EXPECT_THAT(point_of("pull", {1, 0, 0}), is_at(0.25, 0, 0));
  EXPECT_THAT(point_of("torque", {1, 0, 0}), is_at(0, 0, 1));
  EXPECT_THAT(point_of("torque#2", {1, 0, 0}), is_at(0, 0, 0.85, 0.05));
  EXPECT_THAT(point_of("place", {1, 0, 0}), is_at(4, 0, 0));
  EXPECT_THAT(shown_->frame->up, is_at(0, 0, 1));
  EXPECT_THAT(said_, HasSubstr("not drawn: \"torus\""));
}

TEST_F(ModelicaResults, CadFilesKeepTheirAxesAndMetresAndAreScaledOnlyIfAsked) {
  folder_.write(
      "7.DXF",
      "0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n4\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n0\n3DFACE\n62\n30\n"
      "10\n1\n20\n2\n30\n3\n11\n0\n21\n0\n31\n0\n12\n1\n22\n0\n32\n0\n13\n1\n23\n0\n33\n0\n0\nENDSEC\n0\nEOF"
      "\n");
  const auto stl = folder_.write("a b.stl",
                                 "solid a\nfacet normal 0 0 0\nouter loop\nvertex 1 2 3\nvertex 0 0 0\n"
                                 "vertex 1 0 0\nendloop\nendfacet\nendsolid a\n");
  open(shape_xml("dxf", "7") +
       shape_xml("stl", "file://" + folder_.path().string() + "/a%20b.stl", {{"extra", "1"}}) +
       shape_xml("lost", "modelica://Lib/wheel.dxf"));
  for (const auto& [name, corner] : {std::pair("dxf", glm::dvec3(1, 2, 3)), {"stl", {1, 0.4, 0.3}}}) {
    const world::Entity& entity = seen(name);
    const glm::dvec3 in_body = entity.body_from_model * model::bounds_of(*entity.model).max;
    EXPECT_THAT(shown_->frame->to_local({entity.pose.to_parent(in_body)}).position, IsWithin(1e-5, corner));
    EXPECT_TRUE(entity.model->materials.at(0).two_sided);
  }
  EXPECT_FALSE(seen("dxf").coat.colour);
  EXPECT_TRUE(seen("stl").coat.colour);
  EXPECT_EQ(design_of("lost").form, model::Form::box);
  EXPECT_THAT(said_, AllOf(HasSubstr("\"wheel.dxf\""), HasSubstr("MODELICAPATH")));

  folder_.write("libs/Lib 4.9.0/Parts/x.stl", "");
  const auto newest = folder_.write("libs/Lib 4.10.0+maint/Parts/x.stl", "");
  EXPECT_EQ(find_cad("modelica://Lib.Parts/x.stl", folder_.path(), std::array{folder_ / "libs"}), newest);
  EXPECT_EQ(find_cad("file:///C:/Users/me/A B.STL", folder_.path(), {}), stl);
}

TEST_F(ModelicaResults, WhatIsMissingOrDamagedIsNamedWithItsCure) {
  open(shape_xml("lost", "box", {{"r", "gone 0 0"}}) + shape_xml("plain", "box", {{"color", "hue 0 0"}}) +
           shape_xml("wild", "box", {{"r", "x 0 0"}}),
       {{0, 1, 2}, {{"x", {0, 1, NAN}}}});
  EXPECT_THAT(said_,
              AllOf(HasSubstr("\"gone\" and \"hue\". These are not drawn: \"lost\"."), HasSubstr("at 2 s")));
  EXPECT_THAT(design_of("wild", 2).size, is_at(0, 0, 0));
  EXPECT_THAT(end_of("wild", 1), is_at(2, 0, 0));

  const auto error_of = [&](const std::string& parts) { return input_error_of([&] { open(parts); }); };
  EXPECT_THAT(error_of(shape_xml("a", "box", {{"r", "gone 0 0"}})), HasSubstr("another model's result"));
  EXPECT_THAT(error_of(shape_xml("a", "box", {{"r", "0 0"}})),
              HasSubstr("m_visual.xml:2: <r> has 2 values, and takes 3"));
  EXPECT_THAT(error_of(""), HasSubstr("nothing to draw"));
  std::filesystem::remove(folder_ / "m_res.mat");
  EXPECT_THAT(input_error_of([&] { play({folder_ / "m_visual.xml"}); }),
              HasSubstr("m_res.mat, is not beside it"));
}

TEST_F(ModelicaResults, ASceneBesideItGivesThePlaceAndTheCamera) {
  const auto visual = folder_.write("any.name", visual_xml(shape_xml("a", "box", {{"r", "0 time 0"}})));
  EXPECT_TRUE(names_an_animation(visual));
  const auto site =
      folder_.write("site_visual.xml", R"(<scene><frame pos="46,8,500"/><camera name="c" at="1,2,3"/>
      <scenery><entity name="a" index="0" shape="sphere" at="7,7,7"/></scenery></scene>)");
  play({site, folder_.write("run 2.mat", MatResult().bytes()), visual});
  EXPECT_THAT(end_of("a'", 1), is_at(1, 1, 0));
  EXPECT_THAT(point_of("a", {}, 1), is_at(7, 7, 7));
  EXPECT_NEAR(to_geodetic(shown_->ground->planet().body(), seen("a'").pose.position).where.lat, 46, 1e-4);
  EXPECT_EQ(world::panes_of(*shown_).size(), 1);
}

}  // namespace
}  // namespace earthrise::scene::modelica
