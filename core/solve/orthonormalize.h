#pragma once

#include "core/base/matrix.h"

namespace lowrank {

// Replaces the columns with the matrix's left singular vectors, strongest first. Those too weak for
// floats to tell apart become zeros.
void orthonormalize(Matrix& matrix);

}  // namespace lowrank
