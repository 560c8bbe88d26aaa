#include "support/process.h"

#include <gio/gio.h>

#include <future>
#include <stdexcept>

namespace akin {
namespace {

std::string ReadAll(GInputStream* stream) {
  std::string all;
  std::string block(1 << 16, '\0');
  for (gssize size = 0;
       (size = g_input_stream_read(stream, block.data(), block.size(), nullptr, nullptr)) > 0;) {
    all.append(block, 0, size);
  }
  return all;
}

}  // namespace

struct Process::Child {
  GSubprocess* process = nullptr;
  std::future<std::string> err;  // Read all along, so that the pipe never fills.
};

Process::Process(const std::vector<std::string>& command, const ProcessOptions& options)
    : child_(std::make_unique<Child>()) {
  GSubprocessLauncher* launcher = g_subprocess_launcher_new(
      static_cast<GSubprocessFlags>(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                    G_SUBPROCESS_FLAGS_STDERR_PIPE));
  if (!options.directory.empty())
    g_subprocess_launcher_set_cwd(launcher, options.directory.string().c_str());
  for (const auto& [name, value] : options.environment) {
    value.empty() ? g_subprocess_launcher_unsetenv(launcher, name.c_str())
                  : g_subprocess_launcher_setenv(launcher, name.c_str(), value.c_str(), TRUE);
  }
  std::vector<const char*> argv(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) argv[i] = command[i].c_str();
  child_->process = g_subprocess_launcher_spawnv(launcher, argv.data(), nullptr);
  g_object_unref(launcher);
  if (child_->process == nullptr) throw std::runtime_error("cannot start " + command.front());
  child_->err =
      std::async(std::launch::async, ReadAll, g_subprocess_get_stderr_pipe(child_->process));
}

Process::~Process() {
  g_subprocess_force_exit(child_->process);
  g_subprocess_wait(child_->process, nullptr, nullptr);
  if (child_->err.valid()) child_->err.wait();
  g_object_unref(child_->process);
}

void Process::Write(const std::string& text) {
  g_output_stream_write_all(g_subprocess_get_stdin_pipe(child_->process), text.data(), text.size(),
                            nullptr, nullptr, nullptr);
}

std::string Process::ReadLine() {
  std::string line;
  GInputStream* out = g_subprocess_get_stdout_pipe(child_->process);
  for (char c = 0; g_input_stream_read(out, &c, 1, nullptr, nullptr) == 1 && c != '\n';) line += c;
  return line;
}

void Process::Signal(int signal) { g_subprocess_send_signal(child_->process, signal); }

Outcome Process::Wait() {
  GSubprocess* process = child_->process;
  g_output_stream_close(g_subprocess_get_stdin_pipe(process), nullptr, nullptr);
  Outcome outcome{.out = ReadAll(g_subprocess_get_stdout_pipe(process)), .err = child_->err.get()};
  g_subprocess_wait(process, nullptr, nullptr);
  outcome.status = g_subprocess_get_if_exited(process) ? g_subprocess_get_exit_status(process)
                                                       : -g_subprocess_get_term_sig(process);
  return outcome;
}

}  // namespace akin
