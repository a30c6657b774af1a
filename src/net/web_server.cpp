#include "net/web_server.h"

// Boost 1.74 needs this first.
#include <utility>

#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>
#include <random>
#include <thread>

#include "core/error.h"
#include "core/text.h"

namespace earthrise::net {
namespace {
namespace web {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using Tcp = asio::ip::tcp;

constexpr size_t most_connections = 128;
constexpr size_t longest_message = 4096;
constexpr std::chrono::seconds patience(10);

/// For the server's thread.
struct Site {
  std::string page;
  std::string token;
  WebServer::Greet greet;
  int sockets = 0;
};

std::string random_token() {
  std::random_device random("/dev/urandom");
  std::string token;
  for (int n = 0; n < 4; ++n) token += fmt::format("{:08x}", random());
  return token;
}

/// It takes as long wherever they differ.
bool is_same(std::string_view given, std::string_view secret) {
  int differences = given.size() == secret.size() ? 0 : 1;
  for (size_t n = 0; n < std::min(given.size(), secret.size()); ++n) differences |= given[n] ^ secret[n];
  return differences == 0;
}

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Tcp::socket socket, Site& site) : site_(site), stream_(std::move(socket)) {}
  ~Connection() { site_.sockets -= hear_ ? 1 : 0; }

  void start() {
    beast::error_code ignored;
    std::ignore = stream_.next_layer().socket().set_option(Tcp::no_delay(true), ignored);
    stream_.next_layer().expires_after(patience);
    http::async_read(stream_.next_layer(), buffer_, request_, then(&Connection::answer));
  }

  void close() { stream_.next_layer().close(); }
  [[nodiscard]] bool is_socket() const { return hear_ != nullptr; }

 private:
  /// A failure closes the connection, which ends with the last handler that holds it.
  std::function<void(beast::error_code, size_t)> then(void (Connection::*next)()) {
    return [self = shared_from_this(), next](beast::error_code error, size_t /*bytes*/) {
      error ? self->close() : ((*self).*next)();
    };
  }

  void answer() {
    const std::vector<std::string_view> parts =
        split({request_.target().data(), request_.target().size()}, "?&");
    const auto is_token = [&](std::string_view part) { return is_same(part, "token=" + site_.token); };
    if (std::ranges::none_of(parts, is_token))
      return reply(http::status::forbidden,
                   "Open the whole address that Earthrise printed, with its token.\n");
    if (request_.method() != http::verb::get || parts[0] != "/")
      return reply(http::status::not_found, "There is only one page.\n");
    if (!beast::websocket::is_upgrade(request_)) return reply(http::status::ok, site_.page);
    if (site_.sockets >= WebServer::most_sockets)
      return reply(http::status::service_unavailable, "Too many are watching.\n");

    ++site_.sockets;
    hear_ = site_.greet([weak = weak_from_this(), executor = stream_.get_executor()](std::string bytes) {
      asio::post(executor, [weak, bytes = std::move(bytes)]() mutable {
        if (const auto self = weak.lock()) self->send(std::move(bytes));
      });
    });
    stream_.next_layer().expires_never();
    stream_.set_option(beast::websocket::stream_base::timeout{patience, 6 * patience, true});
    stream_.read_message_max(longest_message);
    stream_.auto_fragment(false);
    stream_.binary(true);
    stream_.async_accept(request_,
                         [next = then(&Connection::listen)](beast::error_code error) { next(error, 0); });
  }

  void reply(http::status status, std::string text) {
    response_ = {status, request_.version(), std::move(text)};
    response_.set(http::field::content_type,
                  status == http::status::ok ? "text/html; charset=utf-8" : "text/plain");
    response_.set(http::field::cache_control, "no-store");
    response_.set("Referrer-Policy", "no-referrer");
    response_.set("Content-Security-Policy",
                  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
                  "connect-src 'self' ws: wss:; frame-ancestors 'none'");
    response_.keep_alive(false);
    response_.prepare_payload();
    http::async_write(stream_.next_layer(), response_, then(&Connection::close));
  }

  void listen() {
    buffer_.clear();
    stream_.async_read(buffer_, then(&Connection::pass_on));
  }

  void pass_on() {
    hear_(beast::buffers_to_string(buffer_.data()));
    listen();
  }

  void send(std::string bytes) {
    // Only one that asks for more without reading comes to this.
    constexpr size_t most_queued = 8;
    if (queue_.size() == most_queued) return close();
    queue_.push_back(std::move(bytes));
    if (queue_.size() == 1) write();
  }

  void write() { stream_.async_write(asio::buffer(queue_.front()), then(&Connection::written)); }

  void written() {
    queue_.pop_front();
    if (!queue_.empty()) write();
  }

  Site& site_;
  beast::websocket::stream<beast::tcp_stream, false> stream_;
  beast::flat_buffer buffer_;
  http::request<http::empty_body> request_;
  http::response<http::string_body> response_;
  std::deque<std::string> queue_;
  WebServer::Hear hear_;
};

}  // namespace web
}  // namespace

class WebServer::State {
 public:
  State(const Address& wanted, std::string page, Greet greet)
      : site{std::move(page), web::random_token(), std::move(greet)} {
    try {
      acceptor_ = web::Tcp::acceptor(context_, {web::asio::ip::address_v4(wanted.ip), wanted.port});
    } catch (const boost::system::system_error& error) {
      throw InputError("cannot serve on {}: {}. Choose another port or address.", to_string(wanted),
                       error.code().message());
    }
    address = {wanted.ip, acceptor_.local_endpoint().port()};
    accept();
    thread_ = std::jthread([this] { context_.run(); });
  }

  ~State() {
    web::asio::post(context_, [this] {
      web::beast::error_code ignored;
      std::ignore = acceptor_.close(ignored);
      for (const auto& weak : connections_) {
        if (const auto connection = weak.lock()) connection->close();
      }
    });
  }

  web::Site site;
  Address address;

 private:
  void accept() {
    acceptor_.async_accept([this](web::beast::error_code error, web::Tcp::socket socket) {
      if (!acceptor_.is_open()) return;
      if (!error) admit(std::move(socket));
      accept();
    });
  }

  /// When it is full, the one that has been longest in asking makes room.
  void admit(web::Tcp::socket socket) {
    std::erase_if(connections_, [](const auto& weak) { return weak.expired(); });
    if (connections_.size() >= web::most_connections) {
      const auto idle =
          std::ranges::find_if(connections_, [](const auto& weak) { return !weak.lock()->is_socket(); });
      idle->lock()->close();
      connections_.erase(idle);
    }
    const auto connection = std::make_shared<web::Connection>(std::move(socket), site);
    connections_.push_back(connection);
    connection->start();
  }

  web::asio::io_context context_{1};
  web::Tcp::acceptor acceptor_{context_};
  std::vector<std::weak_ptr<web::Connection>> connections_;
  /// It ends once all are closed.
  std::jthread thread_;
};

WebServer::WebServer(const Address& address, std::string page, Greet greet)
    : state_(std::make_unique<State>(address, std::move(page), std::move(greet))) {}

WebServer::~WebServer() = default;

Address WebServer::address() const { return state_->address; }

const std::string& WebServer::token() const { return state_->site.token; }

}  // namespace earthrise::net
