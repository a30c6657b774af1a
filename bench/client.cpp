#include <earthrise.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <thread>
#include <zmq.hpp>

#include "bench/benchmark.h"
#include "bench/measure.h"

namespace earthrise::bench {
namespace {
namespace clients {

/// A socket that sends back what it gets, with threads of its own as a viewer has.
class Echo {
 public:
  Echo() {
    socket_.bind("tcp://127.0.0.1:*");
    address_ = socket_.get(zmq::sockopt::last_endpoint);
    thread_ = std::jthread([this] {
      for (zmq::message_t part; zmq_msg_recv(part.handle(), socket_.handle(), 0) >= 0;)
        zmq_msg_send(part.handle(), socket_.handle(), part.more() ? ZMQ_SNDMORE : 0);
    });
  }
  ~Echo() { context_.shutdown(); }
  Echo(const Echo&) = delete;
  Echo& operator=(const Echo&) = delete;

  [[nodiscard]] const std::string& address() const { return address_; }

 private:
  zmq::context_t context_;
  zmq::socket_t socket_{context_, zmq::socket_type::router};
  std::string address_;
  std::jthread thread_;
};

/// The program, and a client of it.
class Pair {
 public:
  Pair(const char* mode, std::vector<std::string> words) {
    const std::string address = "native" + Echo().address().substr(3);
    words.insert(words.begin(), {VIEWER_PROGRAM, "run", "--listen", address, "--headless", "--once",
                                 "--size=640x360", "--quality=basic"});
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    if (posix_spawn(&viewer_, VIEWER_PROGRAM, nullptr, nullptr, arguments.data(), environ) != 0)
      throw std::runtime_error("cannot start " VIEWER_PROGRAM);
    er_option(client_, "address", address.c_str());
    er_option(client_, "start", "never");
    er_option(client_, "mode", mode);
    check(er_connect(client_));
  }
  ~Pair() {
    er_free(client_);
    waitpid(viewer_, nullptr, 0);
  }
  Pair(const Pair&) = delete;
  Pair& operator=(const Pair&) = delete;

  operator er_client*() const { return client_; }
  int check(int result) const {
    if (result < 0) throw std::runtime_error(er_error(client_));
    return result;
  }
  int add_box(double side, int mask) const {
    const int id = er_add(client_, "");
    er_text(client_, "shape", "box");
    er_numbers(client_, "size", std::array{side, side, side}.data(), 3);
    er_number(client_, "mask", mask);
    check(er_send(client_));
    return id;
  }
  [[nodiscard]] pid_t viewer() const { return viewer_; }

 private:
  pid_t viewer_ = 0;
  er_client* client_ = er_new();
};

double resident_mib(pid_t process) {
  double pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> pages >> pages;
  return pages * getpagesize() / (1 << 20);
}

/// A row of the table. Returns the most by which either process's peak grew from the second third of the run
/// to the last, and by how many seconds the viewer ended behind.
std::pair<double, double> take_in_bodies(const char* mode, const char* frame_rate, std::string& table) {
  constexpr int bodies = 5000;
  constexpr int rate = 100;
  constexpr int steps = 60 * rate;
  const Pair pair(mode, {"--rate", frame_rate});
  std::vector<int> ids(bodies);
  for (int& id : ids) id = pair.add_box(0.5, 1);
  pair.check(er_sync(pair));
  std::vector<std::array<double, 3>> positions(bodies);
  std::vector<std::array<double, 4>> turns(bodies);
  std::array<std::array<double, 3>, 2> peaks{};
  const WallClock::time_point start = WallClock::now();
  for (int step = 0; step < steps; ++step) {
    const double time = static_cast<double>(step) / rate;
    for (int n = 0; n < bodies; ++n) {
      const std::div_t place = std::div(n, 70);
      const double sine = std::sin(time + n);
      positions[n] = {1.0 * place.rem, 1.0 * place.quot, 2 + sine};
      turns[n] = {1, 0, sine, 0};
    }
    pair.check(er_begin_step(pair, time));
    pair.check(er_poses(pair, bodies, ids.data(), positions[0].data(), turns[0].data()));
    pair.check(er_pace(pair, 1));
    for (int side = 0; side < 2 && step % 10 == 0; ++side) {
      double& peak = peaks[side][3 * step / steps];
      peak = std::max(peak, resident_mib(side == 0 ? pair.viewer() : getpid()));
    }
  }
  pair.check(er_sync(pair));
  const double seconds = elapsed_ms(start) / 1000;
  table += fmt::format("| {} | {} | {:.1f} | {:.0f}, {:.0f} | {:.0f}, {:.0f} |\n", mode, frame_rate,
                       steps / seconds, peaks[0][1], peaks[0][2], peaks[1][1], peaks[1][2]);
  return {std::max(peaks[0][2] - peaks[0][1], peaks[1][2] - peaks[1][1]),
          seconds - static_cast<double>(steps) / rate};
}

/// Microseconds of ours and of the echo, taken in turns. Each of ours is a whole step: five poses, and a ray.
std::pair<std::vector<double>, std::vector<double>> round_trips(const Context& context,
                                                                const char* frame_rate) {
  constexpr int rounds = 40;
  constexpr int trips = 500;
  const Pair pair("keep", {context.rainier, "--rate", frame_rate});
  std::array<int, 5> ids{};
  for (int& id : ids) id = pair.add_box(0.5, 2);
  const Echo echo;
  zmq::context_t own;
  zmq::socket_t bare(own, zmq::socket_type::dealer);
  bare.connect(echo.address());
  const std::array<char, 64> question{};

  std::pair<std::vector<double>, std::vector<double>> times;
  for (int step = 0; step < rounds * trips;) {
    for (const int end = step + trips; step < end; ++step) {
      const std::array position{step * 0.02, 0.0, 0.0};
      const er_ray ray{{position[0], 0, 500}, {position[0], 0, -500}, 0, 1};
      er_hit hit{};
      const WallClock::time_point start = WallClock::now();
      er_begin_step(pair, step / 1000.0);
      for (const int id : ids) er_pose(pair, id, position.data(), nullptr);
      pair.check(er_cast(pair, 1, &ray, &hit));
      times.first.push_back(1000 * elapsed_ms(start));
      if (hit.hit == 0) throw std::runtime_error("a ray missed the ground");
    }
    for (int trip = 0; trip < trips; ++trip) {
      zmq::message_t answer;
      const WallClock::time_point start = WallClock::now();
      bare.send(zmq::buffer(question));
      std::ignore = bare.recv(answer);
      times.second.push_back(1000 * elapsed_ms(start));
    }
  }
  return times;
}

}  // namespace clients
}  // namespace

Result client(const Context& context) {
  using namespace clients;
  const auto [ours, echo] = round_trips(context, "0");
  const auto [drawing, echo_beside] = round_trips(context, "60");
  Result result{quantile(ours, 0.5), quantile(echo, 0.5), "us for a round trip",
                "a bare ZeroMQ echo of 64 bytes over TCP"};
  result.figures = {{"p99_us", quantile(ours, 0.99)},
                    {"echo_p99_us", quantile(echo, 0.99)},
                    {"while_drawing_us", quantile(drawing, 0.5)},
                    {"echo_while_drawing_us", quantile(echo_beside, 0.5)},
                    {"while_drawing_p99_us", quantile(drawing, 0.99)}};
  result.tables =
      "| Mode | `--rate` | Steps a second | Viewer's MiB | Client's MiB |\n|---|---|---|---|---|\n";
  double growth = 0;
  double lag = 0;
  for (const auto& [mode, rate] : {std::pair("keep", "0"), {"keep", "5"}, {"real-time", "5"}}) {
    const auto [grown, behind] = take_in_bodies(mode, rate, result.tables);
    growth = std::max(growth, grown);
    lag = std::max(lag, behind);
  }
  result.figures.insert(result.figures.end(),
                        {{"memory_growth_mib", growth}, {"behind_after_a_minute_s", lag}});
  result.targets = {{"a contact query costs at most 3 echoes", result.ours <= 3 * result.peer},
                    {"5,000 bodies at 100 Hz end under 1 s behind", lag < 1},
                    {"peak memory grows by under 10 MiB from the second 20 s to the third", growth < 10}};
  return result;
}

}  // namespace earthrise::bench
