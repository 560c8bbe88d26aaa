// The tests' tiny model, for those that are not written in C++.

#include <iostream>

#include "support/tiny_model.h"

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: write_tiny_model FOLDER\n";
    return 2;
  }
  akin::WriteTinyModel(argv[1]);
}
