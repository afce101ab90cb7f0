#pragma once

#include <string>
#include <vector>

#include "core/text/columns.h"

namespace lowrank {

// The rows that were skipped for one reason.
struct Skipped {
  Index count = 0;
  // Those of the first few.
  std::vector<Index> lines;

  void add(Index line) {
    if (++count <= 10) lines.push_back(line);
  }
};

// What was detected, merged and skipped. No row is dropped without being counted here.
struct ReadReport {
  std::string delimiter;
  bool header = false;
  Columns columns;
  std::string kindReason;
  // Rows below the header that are not empty.
  Index rows = 0;
  Index merged = 0;
  Index cancelled = 0;
  Skipped title;
  Skipped repeatedHeader;
  Skipped blankId;
  Skipped unrated;
  Skipped bad;
};

}  // namespace lowrank
