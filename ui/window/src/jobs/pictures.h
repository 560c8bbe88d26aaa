#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "jobs/worker.h"
#include "workspace/workspace.h"

namespace akin {

// Where pixels go to be drawn: the graphics card, or nowhere for a test without a display.
class Textures {
 public:
  virtual ~Textures() = default;
  virtual std::uint64_t Create(Size size, const std::uint8_t* rgba) = 0;
  virtual void Destroy(std::uint64_t texture) = 0;
};

std::vector<std::uint8_t> WithAlpha(const std::vector<std::uint8_t>& rgb);

// What to show.
struct Subject {
  std::string_view image;
  std::optional<SpecimenId> specimen;  // Where known, it spares looking the name up.
  std::optional<Rect> crop;
  bool as_model = false;
  std::string_view jpeg;  // The picture itself, for an example that carries its own.
};

struct Picture {
  std::uint64_t texture = 0;
  Size pixels;
  Rect shown;         // The part of the image that the texture covers.
  std::string error;  // Instead of a texture.
};

// Textures of images, loaded in the background and bounded in size. A panel asks for what it shows
// in every frame, so what has scrolled away is never loaded.
class Pictures {
 public:
  static constexpr std::size_t kBudgetBytes = std::size_t{192} << 20;

  Pictures(Mailbox& mailbox, Textures& textures, std::size_t budget = kBudgetBytes);
  ~Pictures();

  // Forgets every picture, and takes new ones from this workspace, which may be null.
  void Reset(std::shared_ptr<Workspace> workspace);

  // The best at hand for drawing `longest` pixels along the longer side, if any. It lasts the
  // frame.
  const Picture* Get(const Subject& subject, float longest);

  // Between frames: makes textures of what has arrived, for a bounded time, and frees the oldest.
  void Upload();
  // After a frame: starts on what it asked for.
  void Load();

  bool has_uploads() const { return !arrived_.empty(); }
  bool busy() const { return has_uploads() || thumbnails_.busy() || files_.busy(); }
  std::size_t bytes() const { return bytes_; }

 private:
  struct Order;
  struct Loaded;
  struct Entry {
    std::optional<Picture> picture;  // Unset while it loads.
    std::uint64_t used = 0;          // The last frame that drew it.
  };

  static Loaded Read(Workspace& workspace, const Order& order);
  const Picture* Find(std::uint64_t subject, int level);
  void Ask(const Subject& subject, std::uint64_t hash, int level);
  void Dispatch(Worker& worker, std::vector<Order>& orders);
  void Free(const Entry& entry);
  void Evict();

  Textures& textures_;
  std::size_t budget_;
  std::shared_ptr<Workspace> workspace_;
  std::unordered_map<std::uint64_t, Entry> entries_;
  std::vector<Order> thumbnail_orders_;
  std::vector<Order> file_orders_;
  std::vector<Loaded> arrived_;
  std::uint64_t frame_ = 0;
  std::size_t bytes_ = 0;
  Worker thumbnails_;  // Quick, and never waits for a slow drive.
  Worker files_;
};

}  // namespace akin
