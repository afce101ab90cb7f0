#include "core/text/column_names.h"

#include <algorithm>
#include <array>

#include "core/text/letters.h"

namespace lowrank {
namespace {

struct Vocabulary {
  Role role;
  std::optional<Kind> kind;
  // Surest first, each between spaces.
  std::string_view words;
};

constexpr std::array<Vocabulary, 6> vocabularies{{
    {.role = Role::User,
     .kind = {},
     .words = " user uid customer cust member reviewer rater client buyer shopper visitor listener"
              " viewer reader player person respondent student account profile session "},
    {.role = Role::Item,
     .kind = {},
     .words = " item iid sku asin isbn stock product movie film book track song album artist game"
              " anime recipe joke article video business restaurant place course title "},
    {.role = Role::Value,
     .kind = Kind::Ratings,
     .words = " rating ratings stars star overall score rate grade vote liked "},
    {.role = Role::Value,
     .kind = Kind::Events,
     .words = " count counts quantity qty plays listens views clicks purchases units visits "},
    {.role = Role::Value, .kind = {}, .words = " value weight preference "},
    {.role = Role::Time,
     .kind = {},
     .words = " timestamp datetime date time ts ratedat createdat updatedat "},
}};

std::optional<NameMeaning> lookUp(std::string_view word, int rankOffset) {
  const std::string spaced = " " + std::string(word) + " ";
  int rank = rankOffset;
  for (const Vocabulary& vocabulary : vocabularies) {
    const std::size_t place = vocabulary.words.find(spaced);
    if (place != std::string_view::npos) {
      return NameMeaning{
          .role = vocabulary.role, .kind = vocabulary.kind, .rank = rank + static_cast<int>(place)};
    }
    rank += static_cast<int>(vocabulary.words.size());
  }
  return std::nullopt;
}

bool namesAnId(const std::optional<NameMeaning>& meaning) {
  return meaning && (meaning->role == Role::User || meaning->role == Role::Item);
}

}  // namespace

std::string simplifiedName(std::string_view name) {
  std::string simple = lowered(name);
  std::erase_if(simple,
                [](char byte) { return isAscii(byte) && !isLetter(byte) && !isDigit(byte); });
  for (std::size_t at = 0; (at = simple.find("\u00A0", at)) != std::string::npos;)
    simple.erase(at, 2);
  return simple;
}

std::optional<NameMeaning> meaningOf(std::string_view name) {
  // Above any rank within the vocabularies.
  constexpr int tier = 1000;
  // A unit in brackets, as in `Rating (1-5)`, is no part of the name.
  const std::string simple = simplifiedName(name.substr(0, name.find_first_of("([")));
  if (const auto meaning = lookUp(simple, tier)) return meaning;

  int rank = 0;
  for (const std::string_view ending :
       {"id", "ids", "number", "no", "code", "key", "name", "title", "description", "s"}) {
    if (ending == "name") rank = 2 * tier;
    if (!simple.ends_with(ending)) continue;
    const auto meaning =
        lookUp(std::string_view(simple).substr(0, simple.size() - ending.size()), rank);
    if (namesAnId(meaning)) return meaning;
  }
  // `Book-Rating`, `play_count`, `InvoiceDate`.
  for (const std::string_view ending :
       {"rating", "stars", "score", "count", "quantity", "timestamp", "date", "time"}) {
    if (simple.ends_with(ending)) return lookUp(ending, 2 * tier);
  }
  return std::nullopt;
}

}  // namespace lowrank
