#pragma once

#include "core/base/thread_pool.h"

namespace lowrank::wasm {

// The engine's one pool, which `startThreads` makes before any other call.
ThreadPool& pool();

}  // namespace lowrank::wasm
