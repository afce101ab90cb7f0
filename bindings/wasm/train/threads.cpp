#include "bindings/wasm/train/threads.h"

#include <emscripten/bind.h>

#include <memory>

namespace lowrank::wasm {
namespace {

std::unique_ptr<ThreadPool> instance;

// More than the glue's `poolSize` plus one would hang.
void startThreads(Index capacity) { instance = std::make_unique<ThreadPool>(capacity); }

void limitThreads(Index threads) { pool().limitTo(threads); }

}  // namespace

ThreadPool& pool() { return *instance; }

EMSCRIPTEN_BINDINGS(threads) {
  emscripten::function("startThreads", &startThreads);
  emscripten::function("limitThreads", &limitThreads);
}

}  // namespace lowrank::wasm
