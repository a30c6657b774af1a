#include "bench/osg/peer.h"

#include <atomic>
#include <osg/CullFace>
#include <osg/Texture2D>
#include <osgDB/DatabasePager>
#include <osgViewer/Viewer>
#include <thread>

#include "bench/osg/quadtree.h"
#include "core/error.h"

namespace earthrise::bench {
namespace {

/// Metres. Fixed, so that no time goes on finding them.
constexpr double peer_near = 20;
constexpr double peer_far = 1e6;

// Lambert and fog at the vertices, which leaves one texture read and two multiplications for each pixel.
constexpr const char* peer_vertex_shader = R"(#version 120
uniform vec3 to_sun;
varying vec4 place_light_fog;
void main() {
  gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
  float clear = exp(gl_Position.w / -40000.0);
  float light = 0.45 + 0.8 * max(dot(gl_Normal, to_sun), 0.0);
  place_light_fog = vec4(gl_MultiTexCoord0.xy, light * clear, 1.0 - clear);
})";
constexpr const char* peer_fragment_shader = R"(#version 120
uniform sampler2D colour;
varying vec4 place_light_fog;
void main() {
  vec3 lit = texture2D(colour, place_light_fog.xy).rgb * place_light_fog.z;
  gl_FragColor = vec4(lit + vec3(0.62, 0.74, 0.88) * place_light_fog.w, 1.0);
})";

osg::Vec3d as_osg(const glm::dvec3& vector) { return {vector.x, vector.y, vector.z}; }

void set_terrain_state(osg::StateSet& state, const glm::dvec3& to_sun, bool near_to_far) {
  const osg::ref_ptr program = new osg::Program;
  program->addShader(new osg::Shader(osg::Shader::VERTEX, peer_vertex_shader));
  program->addShader(new osg::Shader(osg::Shader::FRAGMENT, peer_fragment_shader));
  state.setAttribute(program);
  state.addUniform(new osg::Uniform("to_sun", osg::Vec3f(as_osg(to_sun))));
  state.setAttributeAndModes(new osg::CullFace);
  state.setMode(GL_DITHER, osg::StateAttribute::OFF);
  if (near_to_far) state.setRenderBinDetails(1, "SORT_FRONT_TO_BACK");
}

/// It is never drawn to: a window or a pixel buffer would be copied to the X server in every frame.
osg::ref_ptr<osg::GraphicsContext> open_context() {
  const osg::ref_ptr traits = new osg::GraphicsContext::Traits;
  traits->readDISPLAY();
  traits->setUndefinedScreenDetailsToDefaultScreen();
  traits->width = traits->height = 1;
  traits->pbuffer = true;
  osg::ref_ptr context = osg::GraphicsContext::createGraphicsContext(traits);
  if (!context) throw InputError("OpenSceneGraph found no X display with OpenGL. Use scripts/bench.");
  return context;
}

/// The frame buffer object's attachments, and the end of each frame, on whichever thread draws.
struct FrameEnd : osg::Camera::DrawCallback {
  explicit FrameEnd(const optics::View& lens) {
    colour->setInternalFormat(GL_RGBA8);
    depth->setInternalFormat(GL_DEPTH_COMPONENT24);
    depth->setSourceFormat(GL_DEPTH_COMPONENT);
    for (osg::Texture2D* texture : {colour.get(), depth.get()}) {
      texture->setTextureSize(lens.width, lens.height);
      texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::NEAREST);
    }
  }

  void operator()(osg::RenderInfo& info) const override {
    glFinish();
    if (finished == 0) device = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    if (read_into != nullptr) {
      info.getState()->applyTextureAttribute(0, colour);
      glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, read_into->colour.rgba.data());
      info.getState()->applyTextureAttribute(0, depth);
      glGetTexImage(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, GL_FLOAT, read_into->range.data());
    }
    ++finished;
    finished.notify_all();
  }

  osg::ref_ptr<osg::Texture2D> colour = new osg::Texture2D;
  osg::ref_ptr<osg::Texture2D> depth = new osg::Texture2D;
  /// Takes OpenGL's depths, and rows from the bottom.
  PeerPicture* read_into = nullptr;
  mutable std::string device;
  mutable std::atomic<int> finished = 0;
};

void set_up_camera(osg::Camera& camera, const optics::View& lens, FrameEnd& end) {
  const auto& [left, right, bottom, top] = lens.frustum;
  camera.setGraphicsContext(open_context());
  camera.setViewport(0, 0, lens.width, lens.height);
  camera.setProjectionMatrixAsFrustum(left * peer_near, right * peer_near, bottom * peer_near,
                                      top * peer_near, peer_near, peer_far);
  camera.setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
  camera.setCullingMode(osg::CullSettings::NO_CULLING);
  camera.setClearColor({0.62F, 0.74F, 0.88F, 1});
  camera.setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
  camera.attach(osg::Camera::COLOR_BUFFER, end.colour);
  camera.attach(osg::Camera::DEPTH_BUFFER, end.depth);
  camera.setFinalDrawCallback(&end);
}

template <class Value>
void flip_rows(std::vector<Value>& values, int rows) {
  const auto row = std::ssize(values) / rows;
  for (int y = 0; y < rows / 2; ++y)
    std::swap_ranges(values.begin() + y * row, values.begin() + (y + 1) * row, values.end() - (y + 1) * row);
}

}  // namespace

struct Peer::State {
  Body body;
  terrain::Detail detail;
  optics::View view;
  osg::ref_ptr<FrameEnd> end;
  Cull cull;
  int begun = 0;
  osgViewer::Viewer viewer;
};

std::string to_string(const PeerTuning& tuning) {
  return fmt::format(
      "{} posts, {} texels, {}, {}", (1 << tuning.density) + 1, terrain::texture_span >> tuning.texture_lag,
      tuning.near_to_far ? "near to far" : "by state", tuning.draw_thread ? "draw thread" : "one thread");
}

Peer::Peer(std::shared_ptr<const terrain::Ground> ground, const terrain::Detail& detail,
           const optics::View& lens, const glm::dvec3& to_sun, const PeerTuning& tuning)
    : state_(new State{ground->planet().body(), detail, lens, new FrameEnd(lens)}) {
  osgViewer::Viewer& viewer = state_->viewer;
  const osg::ref_ptr planet = paged_planet(std::move(ground), detail, tuning, state_->cull);
  set_terrain_state(*planet->getOrCreateStateSet(), to_sun, tuning.near_to_far);
  set_up_camera(*viewer.getCamera(), lens, *state_->end);
  viewer.setLightingMode(osg::View::NO_LIGHT);
  viewer.setSceneData(planet);
  viewer.getDatabasePager()->setUpThreads(std::max(std::thread::hardware_concurrency(), 2U), 0);
  viewer.getDatabasePager()->setTargetMaximumNumberOfPageLOD(3000);
  viewer.setThreadingModel(tuning.draw_thread ? osgViewer::Viewer::DrawThreadPerContext
                                              : osgViewer::Viewer::SingleThreaded);
  // By default it pins this thread to one core, and with it every thread started afterwards.
  viewer.setUseConfigureAffinity(false);
  viewer.realize();
}

Peer::~Peer() { finish(); }

void Peer::frame(const Pose& eye) {
  State& state = *state_;
  state.view.eye = eye;
  const terrain::Viewpoint viewpoint{eye.position, optics::pixel_angle(state.view),
                                     optics::side_normals(state.view)};
  state.cull = {terrain::TileJudge(state.body, viewpoint, state.detail)};
  state.viewer.getCamera()->setViewMatrixAsLookAt(as_osg(eye.position), as_osg(eye.to_parent({1000, 0, 0})),
                                                  as_osg(eye.parent_from_body * glm::dvec3(0, 0, -1)));
  ++state.begun;
  state.viewer.frame();
}

void Peer::finish() {
  const std::atomic<int>& finished = state_->end->finished;
  for (int count = finished; count < state_->begun; count = finished) finished.wait(count);
}

void Peer::settle(const Pose& eye) {
  const osgDB::DatabasePager& pager = *state_->viewer.getDatabasePager();
  for (frame(eye); state_->cull.missing > 0; frame(eye)) {
    do {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    } while (pager.getFileRequestListSize() > 0);
  }
  finish();
}

PeerPicture Peer::picture(const Pose& eye) {
  const optics::View& view = state_->view;
  const size_t pixels = static_cast<size_t>(view.width) * view.height;
  PeerPicture picture{{view.width, view.height, std::vector<uint8_t>(4 * pixels)},
                      std::vector<float>(pixels)};
  finish();
  state_->end->read_into = &picture;
  frame(eye);
  finish();
  state_->end->read_into = nullptr;

  flip_rows(picture.colour.rgba, view.height);
  flip_rows(picture.range, view.height);
  const glm::dvec3 forward = eye.parent_from_body * glm::dvec3(1, 0, 0);
  for (int y = 0; y < view.height; ++y) {
    for (int x = 0; x < view.width; ++x) {
      float& value = picture.range[y * view.width + x];
      const double ahead = peer_near * peer_far / (peer_far - value * (peer_far - peer_near));
      const double cosine = glm::dot(optics::ray_through(view, x + 0.5, y + 0.5), forward);
      value = value < 1 ? static_cast<float>(ahead / cosine) : NAN;
    }
  }
  return picture;
}

size_t Peer::tiles() const { return state_->cull.tiles; }
size_t Peer::triangles() const { return state_->cull.triangles; }
std::string Peer::device() const { return state_->end->device; }

}  // namespace earthrise::bench
