#pragma once

#include "core/model/model.h"

namespace lowrank {

// The model with no users, and with only the items that at least `minUsers` of them had. Items that
// one person alone had get parallel vectors, which would give away that they were had together.
NamedModel withoutUsers(const Model& model, const IdList& items, Index minUsers);

}  // namespace lowrank
