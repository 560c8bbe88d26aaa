#include "indexer/pipeline/index_parts.h"

#include <algorithm>
#include <deque>
#include <format>
#include <map>
#include <set>

#include "pipeline/embedders.h"
#include "retrieval/base/text.h"

namespace akin {

PartsReport EmbedParts(LibraryWriter& writer, const std::function<const Encoder&()>& encoder,
                       const std::vector<WaitingFile>& files, const IndexOptions& options) {
  PartsReport report{.stopped = !files.empty() && options.stop.stop_requested()};
  if (files.empty() || report.stopped) return report;
  std::deque<PartSource> sources;
  std::vector<std::size_t> ends;  // Of each source's jobs.
  std::size_t total = 0;
  for (const WaitingFile& file : files) {
    const std::size_t batches = sources.emplace_back(writer.library(), file).batches();
    ends.push_back((ends.empty() ? 0 : ends.back()) + batches);
    total += file.parts;
  }
  const Encoder& model = encoder();
  ProgressMeter meter(options);
  DiskForecast forecast(writer, total);
  meter.set_library_bytes(forecast.bytes());
  meter.Begin(IndexPhase::kParts, total);
  Embedders embedders(ends.back(), model, writer.library().encoder().value(), options,
                      [&](Batcher& batcher, std::size_t job) {
                        batcher.Add(job,
                                    sources[std::ranges::upper_bound(ends, job) - ends.begin()]);
                      });
  std::map<std::filesystem::path, std::pair<std::size_t, std::string>> failures;
  embedders.Drain(meter, [&](std::vector<FileOutcome> outcomes) {
    std::vector<SpecimenId> ids;
    std::vector<NewSpecimen> embedded;
    for (FileOutcome& outcome : outcomes) {
      for (const auto& [file, cause] : outcome.skipped) {
        failures.try_emplace(file, 0, cause).first->second.first +=
            outcome.work - outcome.parts.size();
      }
      ids.insert(ids.end(), outcome.parts.begin(), outcome.parts.end());
      std::ranges::move(outcome.update.specimens, std::back_inserter(embedded));
    }
    StoreParts(writer, ids, embedded);
    report.embedded += ids.size();
    forecast.Note(embedded, ids.size());
    meter.set_library_bytes(forecast.bytes());
    return !ids.empty();
  });
  for (const auto& [file, failure] : failures) {
    report.skipped.push_back(
        {file, std::format("{} left out: {}", CountOf(failure.first, "part"), failure.second)});
  }
  report.stopped = embedders.done() < total && options.stop.stop_requested();
  return report;
}

PartsReport IndexParts(LibraryWriter& writer, const std::function<const Encoder&()>& encoder,
                       std::span<const NamedPart> parts, const IndexOptions& options) {
  const Library& library = writer.library();
  std::vector<std::optional<SpecimenId>> specimens = AddParts(writer, parts);
  std::vector<SpecimenId> pages(parts.size());
  std::ranges::transform(parts, pages.begin(), &NamedPart::of);
  std::set<std::filesystem::path> named;
  for (const Specimen& page : library.Describe(pages)) named.insert(page.file);
  std::vector<WaitingFile> files = WaitingFiles(library);
  std::erase_if(files, [&](const WaitingFile& file) { return !named.contains(file.path); });
  PartsReport report = EmbedParts(writer, encoder, files, options);
  report.specimens = std::move(specimens);
  return report;
}

}  // namespace akin
