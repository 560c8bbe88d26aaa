#include "indexer/model/loopback_server.h"

#include <format>
#include <sstream>

namespace akin {

LoopbackServer::LoopbackServer(std::function<HttpReply(const std::string&)> answer)
    : answer_(std::move(answer)) {
  GSocketAddress* any_port = g_inet_socket_address_new_from_string("127.0.0.1", 0);
  GSocketAddress* bound = nullptr;
  g_socket_listener_add_address(listener_, any_port, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP,
                                nullptr, &bound, nullptr);
  url_ = std::format("http://127.0.0.1:{}",
                     g_inet_socket_address_get_port(reinterpret_cast<GInetSocketAddress*>(bound)));
  g_object_unref(any_port);
  g_object_unref(bound);
  thread_ = std::thread([this] {
    while (auto* connection = g_socket_listener_accept(listener_, nullptr, stop_, nullptr)) {
      Serve(&connection->parent_instance);
      g_object_unref(connection);
    }
  });
}

LoopbackServer::~LoopbackServer() {
  g_cancellable_cancel(stop_);
  thread_.join();
  g_object_unref(listener_);
  g_object_unref(stop_);
}

std::vector<std::string> LoopbackServer::requests() const {
  const std::scoped_lock lock(mutex_);
  return requests_;
}

void LoopbackServer::Serve(GIOStream* connection) {
  std::string request;
  for (char letter = 0; !request.ends_with("\r\n\r\n"); request += letter) {
    GInputStream* input = g_io_stream_get_input_stream(connection);
    if (g_input_stream_read(input, &letter, 1, stop_, nullptr) != 1) return;
  }
  {
    const std::scoped_lock lock(mutex_);
    requests_.push_back(request);
  }
  std::string method;
  std::string path;
  std::istringstream(request) >> method >> path;
  const HttpReply reply = answer_(path);
  const std::string text = std::format(
      "HTTP/1.1 {} -\r\nConnection: close\r\nContent-Length: {}\r\n{}\r\n{}", reply.status,
      reply.body.size() + reply.withheld, reply.headers, method == "HEAD" ? "" : reply.body);
  g_output_stream_write_all(g_io_stream_get_output_stream(connection), text.data(), text.size(),
                            nullptr, stop_, nullptr);
}

}  // namespace akin
