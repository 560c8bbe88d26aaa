// akin duplicates, akin hidden, akin unhide and akin class ...

#include <algorithm>
#include <format>

#include "commands/commands.h"
#include "retrieval/base/error.h"
#include "retrieval/base/text.h"
#include "workspace/classifying.h"
#include "workspace/duplicates.h"
#include "workspace/merging_classes.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

struct DuplicatesArguments {
  std::string where;
  fs::path against;
  bool hide = false;
  std::vector<std::string> keep;
  fs::path page;
};

void PutFirst(const Library& library, const std::string& image,
              std::vector<DuplicateGroup>& groups) {
  const auto id = library.Find(image).value_or(SpecimenId{});
  for (DuplicateGroup& group : groups) {
    const auto kept = std::ranges::find(group.images, id, &Duplicate::specimen);
    if (kept == group.images.end()) continue;
    std::rotate(group.images.begin(), kept, kept + 1);
    return;
  }
  throw FileError(image, "is in no group of copies; check the path");
}

void PrintGroup(Console& console, const DuplicateGroup& group) {
  Json json{{"paths", Json::array()}, {"exact", group.exact}};
  const std::string text = std::format("{} {} copies", group.images.size() + group.against.size(),
                                       group.exact ? "exact" : "near");
  std::vector<std::string> lines;
  for (const std::vector<Duplicate>* side : {&group.images, &group.against}) {
    const bool other = side == &group.against;
    for (const Duplicate& image : *side) {
      json["paths"].push_back(image.name);
      if (other) json["against"].push_back(image.name);
      std::string& line = lines.emplace_back("  " + image.name);
      if (image.size.width > 0)
        line += std::format("  {} × {}", image.size.width, image.size.height);
      if (other) line += "  (in the other library)";
    }
  }
  console.Say(json, text);
  for (const std::string& line : lines) console.Line(line);
}

void RunDuplicates(Console& console, const DuplicatesArguments& arguments) {
  if (!arguments.keep.empty() && !arguments.against.empty()) {
    throw UsageError("--keep chooses among this library's own copies; leave out --against");
  }
  Workspace& workspace = console.Open();
  const auto against =
      arguments.against.empty() ? nullptr : std::make_unique<Workspace>(arguments.against);
  std::vector<DuplicateGroup> groups =
      FindDuplicates(workspace, {.where = arguments.where,
                                 .against = against.get(),
                                 .on_progress = [&](double done, double total) {
                                   console.progress().Show(done, total, "Comparing");
                                 }});
  console.progress().Clear();
  for (const std::string& image : arguments.keep) PutFirst(workspace.library(), image, groups);
  if (!arguments.page.empty())
    WriteDuplicatesPage(workspace, against.get(), groups, arguments.page);
  const std::vector<HiddenCopy> extras = ExtrasOf(groups);
  if (arguments.hide && !extras.empty()) HideCopies(workspace, extras);
  for (const DuplicateGroup& group : groups) PrintGroup(console, group);
  if (groups.empty()) {
    console.Line("No copies.");
  } else if (arguments.hide) {
    console.Line(std::format("Hid {}, and deleted no file. `akin unhide` brings them back.",
                             CountOf(extras.size(), "image")));
  } else {
    console.Line(std::format("{}. --hide would hide {}, and deletes no file.",
                             CountOf(groups.size(), "group"), CountOf(extras.size(), "image")));
  }
  console.Wrote(arguments.page, "the groups");
}

void RunHidden(Console& console) {
  const std::vector<HiddenCopy> hidden = ListHidden(console.Open());
  if (hidden.empty()) console.Line("No image is hidden.");
  for (const HiddenCopy& copy : hidden) {
    console.Say({{"path", copy.name}, {"copy_of", copy.original}},
                std::format("{}  (a copy of {})", copy.name, copy.original));
  }
}

struct UnhideArguments {
  std::vector<std::string> images;
  bool all = false;
};

void RunUnhide(Console& console, const UnhideArguments& arguments) {
  if (arguments.images.empty() != arguments.all) throw UsageError("give either images or --all");
  Workspace& workspace = console.Open();
  const std::vector<HiddenCopy> hidden = ListHidden(workspace);
  std::vector<HiddenCopy> chosen;
  for (const std::string& image : arguments.images) {
    const auto found = std::ranges::equal_range(
        hidden, workspace.library().Find(image).value_or(SpecimenId{}), {}, &HiddenCopy::specimen);
    if (found.empty()) throw FileError(image, "is not hidden; `akin hidden` lists those that are");
    chosen.push_back(found.front());
  }
  const std::size_t count = Unhide(workspace, arguments.all ? hidden : chosen).changed;
  console.Say({{"unhidden", count}}, "brought back " + CountOf(count, "image"));
}

struct ClassArguments {
  std::string field;
  std::string name;
  std::vector<std::string> classes;
  std::string into;
};

void PrintChange(Console& console, const ClassArguments& arguments, const Edit& edit) {
  console.Say(
      {{"class", Trim(arguments.into)}, {"changed", edit.changed}},
      std::format("labelled {} as {}", CountOf(edit.changed, "image"), Trim(arguments.into)));
  for (const ClassifierSummary& classifier : ListClassifiers(console.Open())) {
    if (FoldCase(Trim(classifier.field)) != FoldCase(Trim(arguments.field))) continue;
    console.Warn(std::format("'{0}' knows the old classes until `akin classifier retrain {0}`",
                             classifier.name));
  }
}

void RunRename(Console& console, const ClassArguments& a) {
  PrintChange(console, a, RenameClass(console.Open(), a.field, a.name, a.into));
}

void RunMerge(Console& console, const ClassArguments& a) {
  PrintChange(console, a, MergeClasses(console.Open(), a.field, a.classes, a.into));
}

}  // namespace

void AddCurateCommands(Command& akin) {
  auto [duplicates, d] = akin.Add("duplicates", "Find exact and near copies", RunDuplicates);
  duplicates.Option("--against", "DIR", d.against, "Only copies of another library's images")
      .Option("--where", "FILTER", d.where, "Only these images of this library")
      .Flag("--hide", d.hide, "Hide the extras from searches and training; no file is deleted")
      .Option("--keep", "IMAGE", d.keep,
              "The one to keep of its group [the most labelled, largest]")
      .Option("-o,--output", "FILE.html", d.page, "Where to show the groups");
  akin.Add("hidden", "List the hidden copies", RunHidden);
  auto [unhide, u] = akin.Add("unhide", "Bring hidden copies back", RunUnhide);
  unhide.Option("IMAGE", "", u.images, "These").Flag("--all", u.all, "All of them");

  const std::string field = "The field that holds the classes";
  Command group = akin.Group("class", "Rename and merge classes");
  auto [rename, r] = group.Add("rename", "Give a class another name", RunRename);
  rename.Required("CLASS", "", r.name, "The class")
      .Required("NEW", "", r.into, "Its new name")
      .Required("--label", "FIELD", r.field, field);
  auto [merge, m] = group.Add("merge", "Make one class of several", RunMerge);
  merge.Required("CLASS", "", m.classes, "The classes")
      .Required("--into", "CLASS", m.into, "The class that they become, new or not")
      .Required("--label", "FIELD", m.field, field);
}

}  // namespace akin
