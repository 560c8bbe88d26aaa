#pragma once

#include <functional>
#include <string>
#include <vips/vips8>

namespace akin {

// Starts libvips, once. That loads its plug-ins, so it waits until a picture is needed.
void StartVips();

// Computes an image on the calling thread, from the top down, in a few rows' worth of memory.
void ForEachRow(const vips::VImage& image, const std::function<void(const void* row)>& visit);

// The first complaint of a failed call. libvips keeps one list for all threads, so this is a
// detail to show and nothing to act on.
std::string TakeComplaint(const vips::VError& error);

}  // namespace akin
