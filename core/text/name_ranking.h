#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/text/read_options.h"
#include "core/text/table.h"

namespace lowrank {

// Of these columns, the one whose name best fits the role, then any that fit as well. Empty if no
// name fits. The table must have a header.
std::vector<Index> bestNamed(const Table& table, std::span<const Index> columns, Role role,
                             std::optional<Kind> kind);

}  // namespace lowrank
