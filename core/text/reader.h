#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/text/read_options.h"
#include "core/text/row_collector.h"
#include "core/text/tokenizer.h"

namespace lowrank {

// Reads ratings from delimited UTF-8 text that arrives in pieces. Where the pieces are cut changes
// nothing.
class Reader {
 public:
  // Detection sees this much of the file, so it is also the limit on one row.
  static constexpr std::size_t longestRow = std::size_t{1} << 20U;

  Reader(ReadOptions options, TextCheck isText);

  void push(std::string_view bytes);
  ReadResult finish();

 private:
  struct Parser {
    Tokenizer tokenizer;
    RowCollector collector;
  };

  Parser detect(bool last);
  Parser& drain(bool last);

  ReadOptions options_;
  TextCheck isText_;
  std::string pending_;
  std::optional<Parser> parser_;
};

}  // namespace lowrank
