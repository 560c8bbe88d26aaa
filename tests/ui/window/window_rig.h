#pragma once

#include <gmock/gmock.h>

#include <condition_variable>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "app/app.h"
#include "screen.h"
#include "support/folders.h"

namespace akin {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::Pair;
using testing::SizeIs;
using testing::UnorderedElementsAreArray;

// Counts what a graphics card would hold.
class CountedTextures : public Textures {
 public:
  std::uint64_t Create(Size size, const std::uint8_t*) override;
  void Destroy(std::uint64_t texture) override { bytes_.erase(texture); }
  std::size_t bytes() const;

 private:
  std::map<std::uint64_t, std::size_t> bytes_;
  std::uint64_t last_ = 0;
};

// The window without a display, a frame at a time, on a real library: twelve pictures each in the
// folders red, green and blue. Things are found by their landmarks, as a person finds them by eye.
class WindowRig : public testing::Test {
 protected:
  using Names = std::vector<std::string>;

  WindowRig();

  static void PutPicture(const std::filesystem::path& file, int channel, int shade,
                         Size size = {96, 72});
  std::string NameOf(const std::string& colour, int number) const;
  static std::string ColourOf(const std::string& image);

  // In place of the window that is open, if any.
  void Open(WindowOptions options);
  void Open() { Open({.library = home / "library"}); }

  // Returns the seconds that the window would sleep for.
  double Frame();
  // Draws until nothing more would change soon, or until `done`.
  void Settle(const std::function<bool()>& done = {});
  void Do(const Action& action);

  // Delays what the worker is given next until `release` is set. It does not count as busy.
  static void Stall(Worker& worker, std::promise<void>& release);

  bool Sees(const std::string& name) const;
  ImRect Find(const std::string& name) const;
  Names All(const std::string& kind) const;
  Names Tiles() const { return All("tile"); }
  Names Listed() const;

  void PointAt(ImVec2 spot);
  void PointAt(const std::string& name) { PointAt(Find(name).GetCenter()); }
  void Click(ImVec2 spot, ImGuiKeyChord holding = 0, ImGuiMouseButton button = 0);
  void Click(const std::string& name, ImGuiKeyChord holding = 0);
  // The spots are shares of the thing's width and height.
  void Drag(const std::string& name, const std::vector<ImVec2>& spots);
  void Wheel(float notches);
  void QueueKey(ImGuiKey key, ImGuiKeyChord holding = 0);
  void Press(ImGuiKey key, ImGuiKeyChord holding = 0);
  void Type(const std::string& text);
  void Enter(const std::string& text);

  const LibraryState& library() const { return app->library(); }

  TempFolder home;
  std::unique_ptr<Workspace> workspace;  // The test's own view of the same library.
  ImVec2 display{1280, 720};
  CountedTextures textures;

 private:
  std::mutex mutex_;
  std::condition_variable woken_;
  bool has_mail_ = false;
  std::vector<Landmark> landmarks_;
  std::unique_ptr<Screen> screen_;

 protected:
  std::unique_ptr<App> app;  // Last, since its workers use the rest.
};

}  // namespace akin
