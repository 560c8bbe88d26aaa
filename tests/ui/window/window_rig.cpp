#include "ui/window/window_rig.h"

#include <algorithm>

#include "retrieval/base/files.h"
#include "support/tiny_model.h"
#include "workspace/indexing.h"
#include "workspace/viewing.h"

namespace akin {

namespace fs = std::filesystem;

std::uint64_t CountedTextures::Create(Size size, const std::uint8_t*) {
  bytes_[++last_] = std::size_t{4} * size.width * size.height;
  return last_;
}

std::size_t CountedTextures::bytes() const {
  std::size_t sum = 0;
  for (const auto& [texture, bytes] : bytes_) sum += bytes;
  return sum;
}

WindowRig::WindowRig() {
  WriteTinyModel(home / "model");
  int channel = 0;
  for (const char* colour : {"red", "green", "blue"}) {
    for (int number = 0; number < 12; ++number) PutPicture(NameOf(colour, number), channel, number);
    ++channel;
  }
  workspace = std::make_unique<Workspace>(home / "library", WorkspaceOptions{OpenMode::kCreate});
  Index(*workspace, {.folders = {home / "photos"}}, {.model = (home / "model").string()});
}

void WindowRig::PutPicture(const fs::path& file, int channel, int shade, Size size) {
  Image image{size,
              std::vector<std::uint8_t>(std::size_t{3} * size.width * size.height, 20 + shade)};
  for (std::size_t i = channel; i < image.rgb.size(); i += 3) image.rgb[i] = 240 - 3 * shade;
  fs::create_directories(file.parent_path());
  WriteFile(file, EncodePng(image));
}

std::string WindowRig::NameOf(const std::string& colour, int number) const {
  return (home / "photos" / colour / (std::to_string(10 + number) + ".png")).string();
}

std::string WindowRig::ColourOf(const std::string& image) {
  return fs::path(image).parent_path().filename().string();
}

void WindowRig::Open(WindowOptions options) {
  app.reset();
  screen_.reset();
  screen_ = std::make_unique<Screen>();
  ImGui::GetIO().BackendFlags |=
      ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
  app = std::make_unique<App>(std::move(options), home / "user", textures, [this] {
    const std::scoped_lock lock(mutex_);
    has_mail_ = true;
    woken_.notify_one();
  });
  Settle();
}

double WindowRig::Frame() {
  ImGui::GetIO().DisplaySize = display;
  ImGui::GetIO().DeltaTime = 0.1F;  // Long enough that two clicks are never a double click.
  const double sleep = screen_->Frame(*app, 1, &landmarks_);
  EXPECT_EQ(ImGui::GetCurrentContext()->ErrorCountCurrentFrame, 0) << "ImGui was misused";
  for (ImTextureData* glyphs : ImGui::GetPlatformIO().Textures) {
    const bool goes = glyphs->Status == ImTextureStatus_WantDestroy;
    glyphs->SetTexID(goes ? ImTextureID_Invalid : 1);
    glyphs->SetStatus(goes ? ImTextureStatus_Destroyed : ImTextureStatus_OK);
  }
  return sleep;
}

void WindowRig::Settle(const std::function<bool()>& done) {
  while (true) {
    const bool awake = Frame() == 0;
    if (done ? done() : !awake && !app->Busy()) return;
    if (awake) continue;
    std::unique_lock lock(mutex_);
    if (!woken_.wait_for(lock, std::chrono::minutes(2), [this] { return has_mail_; })) {
      throw std::runtime_error("the window waits for something that does not come");
    }
    has_mail_ = false;
  }
}

void WindowRig::Do(const Action& action) {
  app->Apply({&action, 1});
  Settle();
}

void WindowRig::Stall(Worker& worker, std::promise<void>& release) {
  worker.Discard(
      {&worker, [released = release.get_future().share()](Worker*) { released.wait(); }});
}

bool WindowRig::Sees(const std::string& name) const {
  return std::ranges::count(landmarks_, name, &Landmark::name) > 0;
}

ImRect WindowRig::Find(const std::string& name) const {
  std::string seen;
  for (auto landmark = landmarks_.rbegin(); landmark != landmarks_.rend(); ++landmark) {
    if (landmark->name == name) return landmark->box;
    seen += "\n  " + landmark->name;
  }
  throw std::runtime_error("cannot see '" + name + "', but:" + seen);
}

WindowRig::Names WindowRig::All(const std::string& kind) const {
  Names names;
  for (const Landmark& landmark : landmarks_) {
    if (landmark.name.starts_with(kind + ':'))
      names.push_back(landmark.name.substr(kind.size() + 1));
  }
  return names;
}

WindowRig::Names WindowRig::Listed() const {
  Names names;
  for (const SpecimenId id : library().listing->specimens) {
    names.push_back(workspace->library().Describe(id).name);
  }
  return names;
}

void WindowRig::PointAt(ImVec2 spot) {
  ImGui::GetIO().AddMousePosEvent(spot.x, spot.y);
  Settle();
}

namespace {

void Hold(ImGuiKeyChord modifiers, bool down) {
  for (const ImGuiKey modifier : {ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt}) {
    if ((modifiers & modifier) != 0) ImGui::GetIO().AddKeyEvent(modifier, down);
  }
}

}  // namespace

void WindowRig::Click(ImVec2 spot, ImGuiKeyChord holding, ImGuiMouseButton button) {
  PointAt(spot);
  Hold(holding, true);
  for (const bool down : {true, false}) ImGui::GetIO().AddMouseButtonEvent(button, down);
  Hold(holding, false);
  Settle();
}

void WindowRig::Click(const std::string& name, ImGuiKeyChord holding) {
  Click(Find(name).GetCenter(), holding);
}

void WindowRig::Drag(const std::string& name, const std::vector<ImVec2>& spots) {
  const ImRect box = Find(name);
  for (const ImVec2& spot : spots) {
    PointAt(box.Min + box.GetSize() * spot);
    ImGui::GetIO().AddMouseButtonEvent(0, true);
  }
  ImGui::GetIO().AddMouseButtonEvent(0, false);
  Settle();
}

void WindowRig::Wheel(float notches) {
  ImGui::GetIO().AddMouseWheelEvent(0, notches);
  Settle();
}

void WindowRig::QueueKey(ImGuiKey key, ImGuiKeyChord holding) {
  Hold(holding, true);
  ImGui::GetIO().AddKeyEvent(key, true);
  Hold(holding, false);
  ImGui::GetIO().AddKeyEvent(key, false);
}

void WindowRig::Press(ImGuiKey key, ImGuiKeyChord holding) {
  QueueKey(key, holding);
  Settle();
}

void WindowRig::Type(const std::string& text) {
  ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
  Settle();
}

void WindowRig::Enter(const std::string& text) {
  Type(text);
  Press(ImGuiKey_Enter);
}

}  // namespace akin
