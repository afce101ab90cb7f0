#include "core/model/recommender.h"

#include <cstdint>
#include <memory>
#include <string>

#include "bindings/wasm/shapes.h"
#include "core/base/checksum.h"

namespace lowrank::wasm {

LOWRANK_FIELDS(Person, user, items, values);
LOWRANK_FIELDS(Selection, count, includeSeen, exclude, only);
LOWRANK_FIELDS(Scores, personalized, items, scores, ratings);

namespace {

using Bytes = std::vector<std::uint8_t>;

std::unique_ptr<Recommender> create(const Js<Model>& model, const Js<IdList>& users,
                                    const Js<IdList>& items) {
  return std::make_unique<Recommender>(*model, *users, *items);
}

Index findUser(const Recommender& self, const std::string& id) { return self.users().find(id); }
Index findItem(const Recommender& self, const std::string& id) { return self.items().find(id); }

Js<Scores> predict(const Recommender& self, const Js<Person>& person, Index item) {
  return Js<Scores>(self.predict(*person, item));
}

Js<Scores> recommend(const Recommender& self, const Js<Person>& person,
                     const Js<Selection>& selection) {
  return Js<Scores>(self.recommend(*person, *selection));
}

std::uint32_t checksum(const Js<Bytes>& bytes, std::uint32_t before) {
  return crc32(*bytes, before);
}

}  // namespace

EMSCRIPTEN_BINDINGS(recommender) {
  declare<Model>("Parameters");
  declare<IdList>("IdList");
  declare<Person>("Person");
  declare<Selection>("Selection");
  declare<Scores>("Scores");
  declare<Bytes>("Bytes");
  emscripten::class_<Recommender>("Recommender")
      .constructor(&create)
      .function("findUser", &findUser)
      .function("findItem", &findItem)
      .function("predict", &predict)
      .function("recommend", &recommend);
  emscripten::function("checksum", &checksum);
}

}  // namespace lowrank::wasm
