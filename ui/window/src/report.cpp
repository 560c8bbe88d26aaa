#include "report.h"

#include <nlohmann/json.hpp>

#include "app/app.h"
#include "retrieval/base/files.h"
#include "retrieval/base/text.h"

namespace akin {

ScreenReport::ScreenReport(std::filesystem::path file)
    : file_(std::move(file)), mailbox_([] {}), writer_(mailbox_) {}

void ScreenReport::Add(const App& app, const std::vector<Landmark>& landmarks, bool last,
                       double work_ms) {
  work_ms_.push_back(static_cast<float>(work_ms));
  if (app.state.library && listing_.lock() != app.library().listing) {
    listing_ = app.library().listing;
    listing_ms_.push_back(static_cast<float>(app.library().listing->milliseconds));
  }
  if (ImGui::IsKeyPressed(ImGuiKey_F12, /*repeat=*/false)) ++fences_;
  mailbox_.Deliver();
  if (writer_.busy() && !last) return;
  const auto write = [=, file = file_, at_rest = last && !app.Busy(), work = work_ms_,
                      listings = listing_ms_, bytes = app.pictures.bytes(), fences = fences_] {
    nlohmann::json seen = nlohmann::json::array();
    for (const auto& [name, box, raised] : landmarks) {
      seen.push_back({Printable(name), box.Min.x, box.Min.y, box.GetWidth(), box.GetHeight()});
    }
    const nlohmann::json report{{"seen", seen},           {"at_rest", at_rest},
                                {"fences", fences},       {"work_ms", work},
                                {"listing_ms", listings}, {"texture_bytes", bytes}};
    WriteFile(file, report.dump());
    return Reply();
  };
  writer_.Post(write, [](const std::string&) {});  // The script notices a file that does not come.
}

}  // namespace akin
