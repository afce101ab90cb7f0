#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/base/matrix.h"
#include "core/base/random.h"
#include "core/text/reader.h"

namespace lowrank::testing {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

// The tests' own text is UTF-8, but for the byte 0xFF.
inline bool isText(std::string_view bytes) { return bytes.find('\xFF') == std::string_view::npos; }

inline ReadResult read(std::string_view text, const ReadOptions& options = {}) {
  Reader reader(options, isText);
  reader.push(text);
  return reader.finish();
}

// Such as "a,x,5; b,y,4", in the order of the source.
inline std::string listed(const Ratings& ratings) {
  std::string text;
  forEachInSourceOrder(ratings, [&](Index user, Index entry) {
    text.append(text.empty() ? "" : "; ").append(ratings.users[user]).append(",");
    text.append(ratings.items[ratings.byUser.columns[entry]]).append(",");
    text.append(decimal(ratings.byUser.values[entry]));
  });
  return text;
}

inline Matrix randomMatrix(Index rows, Index columns, Random& random) {
  Matrix matrix = zeros(rows, columns);
  random.fillNormal(matrix.values);
  return matrix;
}

}  // namespace lowrank::testing
