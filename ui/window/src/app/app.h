#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <string>

#include "app/action.h"
#include "app/window_state.h"
#include "jobs/pictures.h"
#include "window/run_window.h"

namespace akin {

class Watcher;
struct IndexingControl;

// The window without its drawing: the state, and the threads that serve it. Actions change it, and
// panels see only `state`. All of it belongs to the drawing thread.
struct App {
  App(WindowOptions window_options, std::filesystem::path user_data, Textures& textures,
      std::function<void()> wake);
  ~App();  // Saves what is unsaved, and waits for the workers.

  // Before a frame: takes in what the workers have finished. False if that is nothing.
  bool Receive();
  // After a frame.
  void Apply(std::span<const Action> actions);
  // Whether any reply is still to come.
  bool Busy() const;

  // For actions:

  LibraryState& library() const { return *state.library; }

  // Runs a job on the open library. Its reply is dropped if another has been opened by then; what
  // it throws is shown. `doing` stands in the status bar meanwhile, unless it is empty.
  void Run(Worker& worker, const std::string& doing, std::function<Reply(Workspace&)> job);

  // A reply that runs only while this library is still the open one.
  std::function<void(Reply)> Poster();

  void Tell(std::string text, bool offers_undo = false);
  void Complain(const std::string& text);
  void Remember(Undoable undoable);
  void Show(Dialog dialog);
  void Adopt(std::shared_ptr<Workspace> opened, std::shared_ptr<LibraryState> library_state);
  void Advance(const Revision& revision);

  WindowOptions options;
  std::filesystem::path user_folder;
  WindowState state;

  Mailbox mailbox;
  std::shared_ptr<Workspace> workspace;
  std::shared_ptr<Watcher> watcher;
  std::shared_ptr<IndexingControl> indexing;
  std::stop_source mapping;
  Derived<bool> preferences_saved;
  int notices_shown = 0;
  bool quitting = false;

  Pictures pictures;
  Worker searches;  // The grid's contents.
  Worker lookups;   // Quick questions.
  Worker studies;   // Slower ones, about what surrounds the results.
  Worker edits;     // Every change to a library, in the order in which they were asked for.
  Worker chores;    // Exports, and whatever else may wait for a drive.
  Worker indexer;
  Worker mapper;    // The map, or the search for copies: each stops when it goes out of view.
  Worker overlays;  // Saliency maps, which can take minutes.
};

// Brings all that is derived from the state up to date with it, or sets a worker to.
void Refresh(App& app);

}  // namespace akin
