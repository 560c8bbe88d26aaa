#include "jobs/pictures.h"

#include <algorithm>
#include <chrono>
#include <exception>

#include "retrieval/base/hash.h"
#include "workspace/viewing.h"

namespace akin {
namespace {

// Pictures come in sizes that double, so none is drawn below half its size, where it would shimmer.
constexpr int kLevels = 7;
constexpr int kThumbnailLevel = 2;
constexpr int SideOf(int level) { return 64 << level; }

int LevelFor(float longest) {
  constexpr float kUnnoticedEnlargement = 1.15F;
  int level = 0;
  while (level + 1 < kLevels && SideOf(level) * kUnnoticedEnlargement < longest) ++level;
  return level;
}

constexpr std::size_t kThumbnailsPerJob = 32;
constexpr std::chrono::microseconds kUploadTime{1000};

std::uint64_t HashOf(const Subject& subject) {
  const Rect crop = subject.crop.value_or(Rect{});
  return Checksum(subject.image) ^ (subject.as_model ? ~std::uint64_t{0} : 0) ^
         Checksum({reinterpret_cast<const char*>(&crop), sizeof crop});
}

std::size_t BytesOf(const Picture& picture) {
  constexpr std::size_t kBookkeeping = 1024;  // So that failures, too, are forgotten in time.
  return std::size_t{4} * picture.pixels.width * picture.pixels.height + kBookkeeping;
}

}  // namespace

std::vector<std::uint8_t> WithAlpha(const std::vector<std::uint8_t>& rgb) {
  std::vector<std::uint8_t> rgba(rgb.size() / 3 * 4, 255);
  for (std::size_t i = 0; i < rgb.size() / 3; ++i) std::copy_n(&rgb[3 * i], 3, &rgba[4 * i]);
  return rgba;
}

struct Pictures::Order {
  std::uint64_t key = 0;
  int level = 0;
  std::string image;
  std::optional<SpecimenId> specimen;
  std::optional<Rect> crop;
  bool as_model = false;
  std::string jpeg;

  Decoded Decode(Workspace& workspace) const {
    const DecodeOptions fit{.resize = [&](Size size) { return FitWithin(size, SideOf(level)); }};
    if (!jpeg.empty()) return DecodeBytes(jpeg, fit);
    if (as_model) return ViewAsModel(workspace, image, crop);
    if (!crop && level <= kThumbnailLevel) {
      const Library& library = workspace.library();
      const Specimen found = specimen ? library.Describe(*specimen) : Locate(&library, image);
      if (const std::string bytes = library.Thumbnail(found.id); !bytes.empty()) {
        Decoded decoded = DecodeBytes(bytes, fit);
        decoded.shown = found.rect.value_or(Bounds(found.page_size));
        return decoded;
      }
    }
    return View(workspace, image, {.crop = crop, .longest = SideOf(level)});
  }
};

struct Pictures::Loaded {
  std::uint64_t key = 0;
  Picture picture;
  std::vector<std::uint8_t> rgba;
};

Pictures::Pictures(Mailbox& mailbox, Textures& textures, std::size_t budget)
    : textures_(textures), budget_(budget), thumbnails_(mailbox), files_(mailbox) {}

Pictures::~Pictures() { Reset(nullptr); }

void Pictures::Reset(std::shared_ptr<Workspace> workspace) {
  for (const auto& [key, entry] : entries_) Free(entry);
  entries_.clear();
  thumbnail_orders_.clear();
  file_orders_.clear();
  arrived_.clear();
  thumbnails_.Discard(std::exchange(workspace_, std::move(workspace)));
}

const Picture* Pictures::Get(const Subject& subject, float longest) {
  const std::uint64_t hash = HashOf(subject);
  const int level = subject.as_model ? 0 : LevelFor(longest);
  const Picture* exact = Find(hash, level);
  if (exact != nullptr && exact->error.empty()) return exact;
  Ask(subject, hash, level);
  for (int other = kLevels - 1; other >= 0; --other) {
    const Picture* stand_in = Find(hash, other);
    if (stand_in != nullptr && stand_in->error.empty()) return stand_in;
  }
  if (level > kThumbnailLevel && !subject.crop) Ask(subject, hash, kThumbnailLevel);
  return exact;
}

const Picture* Pictures::Find(std::uint64_t subject, int level) {
  const auto found = entries_.find(subject + level);
  if (found == entries_.end() || !found->second.picture) return nullptr;
  found->second.used = frame_;
  return &*found->second.picture;
}

void Pictures::Ask(const Subject& subject, std::uint64_t hash, int level) {
  const bool quick =
      !subject.jpeg.empty() || (level <= kThumbnailLevel && !subject.crop && !subject.as_model);
  std::vector<Order>& orders = quick ? thumbnail_orders_ : file_orders_;
  if (!workspace_ || (quick ? thumbnails_ : files_).busy()) return;
  if (orders.size() == (quick ? kThumbnailsPerJob : 1)) return;
  if (!entries_.try_emplace(hash + level).second) return;
  orders.push_back({hash + level, level, std::string(subject.image), subject.specimen, subject.crop,
                    subject.as_model, std::string(subject.jpeg)});
}

Pictures::Loaded Pictures::Read(Workspace& workspace, const Order& order) {
  try {
    const Decoded decoded = order.Decode(workspace);
    return {order.key,
            {.pixels = decoded.image.size, .shown = decoded.shown},
            WithAlpha(decoded.image.rgb)};
  } catch (const std::exception& error) {
    return {order.key, {.error = error.what()}};
  }
}

void Pictures::Load() {
  Dispatch(thumbnails_, thumbnail_orders_);
  Dispatch(files_, file_orders_);
}

void Pictures::Dispatch(Worker& worker, std::vector<Order>& orders) {
  if (orders.empty()) return;
  worker.Post(
      [this, workspace = workspace_, orders = std::exchange(orders, {})]() -> Reply {
        const auto loaded = std::make_shared<std::vector<Loaded>>();
        for (const Order& order : orders) loaded->push_back(Read(*workspace, order));
        return [this, loaded, source = std::weak_ptr(workspace)] {
          if (source.lock() != workspace_) return;
          std::ranges::move(*loaded, std::back_inserter(arrived_));
        };
      },
      [](const std::string&) {});  // Read keeps each failure with its picture.
}

void Pictures::Upload() {
  const auto deadline = std::chrono::steady_clock::now() + kUploadTime;
  auto next = arrived_.begin();
  for (; next != arrived_.end() && std::chrono::steady_clock::now() < deadline; ++next) {
    const auto entry = entries_.find(next->key);
    if (entry == entries_.end() || entry->second.picture) continue;  // Ordered before a Reset.
    Picture& picture = next->picture;
    if (picture.error.empty())
      picture.texture = textures_.Create(picture.pixels, next->rgba.data());
    bytes_ += BytesOf(picture);
    entry->second = {std::move(picture), frame_};
  }
  arrived_.erase(arrived_.begin(), next);
  Evict();
  ++frame_;
}

void Pictures::Free(const Entry& entry) {
  if (!entry.picture) return;
  if (entry.picture->error.empty()) textures_.Destroy(entry.picture->texture);
  bytes_ -= BytesOf(*entry.picture);
}

// What is on the screen stays, and the screen's size bounds that.
void Pictures::Evict() {
  if (bytes_ <= budget_) return;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> idle;  // Last use and key.
  for (const auto& [key, entry] : entries_) {
    if (entry.picture && entry.used < frame_) idle.emplace_back(entry.used, key);
  }
  std::ranges::make_heap(idle, std::greater{});
  while (bytes_ > budget_ && !idle.empty()) {
    Free(entries_.extract(idle.front().second).mapped());
    std::ranges::pop_heap(idle, std::greater{});
    idle.pop_back();
  }
}

}  // namespace akin
