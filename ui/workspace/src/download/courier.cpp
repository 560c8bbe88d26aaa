#include "download/courier.h"
#include "retrieval/base/files.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <format>
#include <map>
#include <ranges>
#include <sstream>
#include <thread>

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr double kHour = 3600;
constexpr double kDay = 24 * kHour;
constexpr double kSecondsBetweenQuestions = 1.1;
constexpr double kLongestWait = 1.5 * kHour;
constexpr int kMostTries = 5;
constexpr std::size_t kLargestReply = std::size_t{128} << 20;

struct Use {
  double questions = 0;
  double bytes = 0;
};

struct Limit {
  double Use::* of;
  double most;
  double seconds;
  const char* words;
};

// Each leaves room for the request that is about to be made.
constexpr auto kLimits = std::to_array<Limit>({
    {&Use::questions, 10'000 - 1, kDay, "10,000 requests a day"},
    {&Use::bytes, 5e9 - kLargestReply, kHour, "5 GB of photos an hour"},
    {&Use::bytes, 24e9 - kLargestReply, kDay, "24 GB of photos a day"},
});

// The last day's use, by the end of each ten minutes.
using Usage = std::map<double, Use>;

Usage ReadUsage(const fs::path& file, double now) {
  Usage usage;
  std::istringstream lines(fs::exists(file) ? ReadFile(file) : "");
  Use use;
  for (double end = 0; lines >> end >> use.questions >> use.bytes;) {
    if (end + kDay > now && end < now + kHour) usage[end] = use;
  }
  return usage;
}

void AddUse(const fs::path& file, double now, const Use& more) {
  constexpr double kPeriod = 600;
  Usage usage = ReadUsage(file, now);
  Use& use = usage[(std::floor(now / kPeriod) + 1) * kPeriod];
  use = {use.questions + more.questions, use.bytes + more.bytes};
  std::string text;
  for (const auto& [end, used] : usage) {
    text += std::format("{:.0f} {:.0f} {:.0f}\n", end, used.questions, used.bytes);
  }
  MakeFolder(file.parent_path());
  WriteFile(file, text);
}

double SecondsUntilWithin(const Usage& usage, const Limit& limit, double now) {
  double sum = 0;
  for (const auto& [end, use] : usage | std::views::reverse) {
    sum += use.*limit.of;
    if (sum > limit.most) return end + limit.seconds - now;
  }
  return 0;
}

}  // namespace

DownloadClock DownloadClock::Real() {
  using Seconds = std::chrono::duration<double>;
  return {[] { return Seconds(std::chrono::system_clock::now().time_since_epoch()).count(); },
          [](double seconds) { std::this_thread::sleep_for(Seconds(seconds)); }};
}

HttpResponse Courier::Ask(const std::string& url) { return Get(url, Kind::kQuestion); }

HttpResponse Courier::FetchPhoto(const std::string& url) { return Get(url, Kind::kPhoto); }

void Courier::CountPhoto() {
  ++photos_;
  Wait(0);
}

HttpResponse Courier::Get(const std::string& url, Kind kind) {
  for (int tries = 1;; ++tries) {
    double pause = std::exp2(tries);
    try {
      HttpResponse response = TryOnce(url, kind);
      const int status = response.status;
      if (status != 408 && status != 429 && status < 500) return response;
      const double asked = response.retry_after.count();
      if (asked > kLongestWait || (status == 429 && tries == kMostTries)) {
        throw ComeBackLater(url + ": the server asks for a pause; run this again later to go on");
      }
      // Its limit is by the minute, and it may not say when that is over.
      pause = std::max({pause, asked, status == 429 && asked == 0 ? 20.0 * tries : 0});
      if (tries == kMostTries) {
        throw NetworkError(
            std::format("{}: the server answered {}; run this again later to go on", url, status));
      }
    } catch (const NetworkError&) {
      if (tries == kMostTries) throw;
    }
    Wait(pause);
  }
}

HttpResponse Courier::TryOnce(const std::string& url, Kind kind) {
  const auto& now = options_.clock.now;
  const bool asks = kind == Kind::kQuestion;
  const Usage usage = ReadUsage(options_.usage_file, now());
  for (const Limit& limit : kLimits) {
    if ((limit.of == &Use::questions) != asks) continue;
    const double seconds = SecondsUntilWithin(usage, limit, now());
    if (seconds > kLongestWait) {
      throw ComeBackLater(
          std::format("downloads from here have reached the limit of {}; run this again in {:.0f} "
                      "hours to go on",
                      limit.words, std::ceil(seconds / kHour)));
    }
    Wait(seconds);
  }
  if (asks) {
    Wait(std::min(next_question_ - now(), kSecondsBetweenQuestions));
    next_question_ = now() + kSecondsBetweenQuestions;
    AddUse(options_.usage_file, now(), {.questions = 1});
  }
  HttpResponse response = Fetch({.url = url,
                                 .most_bytes = kLargestReply,
                                 .timeout = std::chrono::minutes(2),
                                 .stop = options_.stop});
  if (!asks) AddUse(options_.usage_file, now(), {.bytes = 1.0 * response.body.size()});
  return response;
}

void Courier::Wait(double seconds) const {
  constexpr double kStep = 0.25;  // A stop is noticed this soon.
  for (;; seconds -= kStep) {
    if (options_.on_progress) options_.on_progress(photos_, std::max(seconds, 0.0));
    if (options_.stop.stop_requested()) throw DownloadStopped();
    if (seconds <= 0) return;
    options_.clock.sleep(std::min(seconds, kStep));
  }
}

}  // namespace akin
