#include "core/model/item_rankers.h"

#include "core/model/choice.h"
#include "core/model/predict.h"

namespace lowrank {

ItemRankers::ItemRankers(const Model& model, bool byChoice)
    : personal_(byChoice ? rankerOfItemsByChoice(model)
                         : Ranker(model.items.factors, model.items.bias)),
      general_(zeros(model.items.factors.rows, 0),
               byChoice ? popularityByChoice(model) : itemBiasesFor(model, {})) {}

}  // namespace lowrank
