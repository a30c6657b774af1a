#include "web_server.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>
#include <utility>

namespace earthrise::testing {

WebServer::WebServer() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in place{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof place;
  auto* name = reinterpret_cast<sockaddr*>(&place);
  if (bind(socket_, name, size) != 0 || listen(socket_, 64) != 0 || getsockname(socket_, name, &size) != 0)
    throw std::runtime_error("cannot listen on the loopback");
  address_ = fmt::format("http://127.0.0.1:{}", ntohs(place.sin_port));
  thread_ = std::thread([this] {
    std::vector<int> kept_waiting;
    for (int client = 0; (client = accept4(socket_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
      if (answer(client)) {
        close(client);
      } else {
        kept_waiting.push_back(client);
      }
    }
    for (const int client : kept_waiting) close(client);
  });
}

WebServer::~WebServer() {
  shutdown(socket_, SHUT_RDWR);
  thread_.join();
  close(socket_);
}

void WebServer::put(const std::string& path, std::string bytes) {
  const std::scoped_lock lock(mutex_);
  files_[path] = std::move(bytes);
}

void WebServer::behave(const Manner& manner) {
  const std::scoped_lock lock(mutex_);
  manner_ = manner;
}

size_t WebServer::take_bytes_sent() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(bytes_sent_, 0);
}

std::vector<std::string> WebServer::take_paths_asked() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(paths_asked_, {});
}

bool WebServer::answer(int client) {
  std::string request;
  for (std::array<char, 4096> bytes{}; !request.ends_with("\r\n\r\n");) {
    const ssize_t count = recv(client, bytes.data(), bytes.size(), 0);
    if (count <= 0) return true;
    request.append(bytes.data(), count);
  }
  const auto after = [&](const std::string& start, char end) {
    const size_t at = request.find(start);
    if (at == std::string::npos) return std::string();
    return request.substr(at + start.size(), request.find(end, at + start.size()) - at - start.size());
  };
  const std::scoped_lock lock(mutex_);
  const auto file = files_.find(paths_asked_.emplace_back(after(" ", ' ')));
  if (manner_.answers == 0) return false;
  --manner_.answers;

  std::string status = manner_.sends_a_page ? "200 OK" : "404 Not Found";
  std::string headers;
  std::string_view body = "\n<!DOCTYPE html><html>Welcome</html>";
  if (file != files_.end()) {
    status = "200 OK";
    body = file->second;
    const std::string tag = fmt::format("\"{}\"", std::hash<std::string_view>()(body));
    headers = fmt::format("ETag: {}\r\n", tag);
    const std::string range = after("\nRange: bytes=", '\r');
    const std::string condition = after("\nIf-Range: ", '\r');
    if (manner_.sends_parts && !range.empty() && (condition.empty() || condition == tag)) {
      const size_t first = std::stoul(range);
      const size_t last = std::min(
          range.ends_with('-') ? SIZE_MAX : std::stoul(range.substr(range.find('-') + 1)), body.size() - 1);
      status = first > last ? "416 Range Not Satisfiable" : "206 Partial Content";
      headers += fmt::format("Content-Range: bytes {}-{}/{}\r\n", first, last, body.size());
      body = first > last ? "" : body.substr(first, last + 1 - first);
    }
  }
  const std::string_view sent = body.substr(0, request.starts_with("HEAD") ? 0 : manner_.most_bytes);
  const std::string reply = fmt::format("HTTP/1.1 {}\r\n{}Content-Length: {}\r\nConnection: close\r\n\r\n{}",
                                        status, headers, body.size(), sent);
  bytes_sent_ += sent.size();
  std::ignore = send(client, reply.data(), reply.size(), MSG_NOSIGNAL);
  return !manner_.stalls || sent.size() == body.size();
}

}  // namespace earthrise::testing
