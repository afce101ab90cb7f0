#include "core/data/id_map.h"

#include <algorithm>

namespace lowrank {

std::string_view IdList::operator[](Index index) const {
  return {reinterpret_cast<const char*>(bytes.data()) + starts[index],
          starts[index + 1] - starts[index]};
}

void IdList::append(std::string_view id) {
  bytes.insert(bytes.end(), id.begin(), id.end());
  starts.push_back(static_cast<Index>(bytes.size()));
}

bool IdList::wellFormed() const {
  return !starts.empty() && starts.front() == 0 && starts.back() == bytes.size() &&
         std::ranges::is_sorted(starts);
}

IdMap::IdMap(const IdList& list) {
  ids_.reserve(list.size());
  for (Index index = 0; index < list.size(); ++index) add(list[index]);
}

Index IdMap::add(std::string_view id) {
  const auto position = ids_.emplace(id).first;
  return static_cast<Index>(position - ids_.begin());
}

Index IdMap::find(std::string_view id) const {
  const auto position = ids_.find(id);
  return position == ids_.end() ? noIndex : static_cast<Index>(position - ids_.begin());
}

std::vector<Index> IdMap::findAll(const IdList& list) const {
  std::vector<Index> indices(list.size());
  for (Index index = 0; index < list.size(); ++index) indices[index] = find(list[index]);
  return indices;
}

IdList IdMap::toList() const {
  IdList list;
  for (const std::string& id : ids_) list.append(id);
  return list;
}

}  // namespace lowrank
