#include "core/base/random.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace lowrank {
namespace {

double bell(double x) { return std::exp(-0.5 * x * x); }

// Layers of equal area that cover the bell curve (Marsaglia and Tsang 2000).
struct Ziggurat {
  static constexpr std::size_t layers = 256;
  static constexpr double tailStart = 3.6541528853610088;
  static constexpr double area = 0.00492867323399;

  std::array<float, layers + 1> widths{};
  std::array<double, layers + 1> heights{};

  Ziggurat() noexcept {
    widths[0] = static_cast<float>(area / bell(tailStart));
    double width = tailStart;
    for (std::size_t layer = 1; layer < layers - 1; ++layer) {
      widths[layer] = static_cast<float>(width);
      width = std::sqrt(-2 * std::log(area / width + bell(width)));
    }
    widths[layers - 1] = static_cast<float>(width);
    std::ranges::transform(widths, heights.begin(), bell);
  }
};

const Ziggurat ziggurat;

double drawTail(Random& random) {
  for (;;) {
    const double excess = -std::log(random.uniform()) / Ziggurat::tailStart;
    if (-2 * std::log(random.uniform()) > excess * excess) return Ziggurat::tailStart + excess;
  }
}

struct Point {
  std::size_t layer;
  float x;

  explicit Point(std::uint64_t bits)
      : layer(bits % Ziggurat::layers),
        x(static_cast<float>(static_cast<std::int32_t>(bits >> 32U)) * 0x1p-31F *
          ziggurat.widths[layer]) {}

  // True for 99% of points.
  bool surelyUnderCurve() const { return std::abs(x) < ziggurat.widths[layer + 1]; }
};

[[gnu::noinline]] float resolve(Point point, Random random) {
  for (; !point.surelyUnderCurve(); point = Point(random.bits())) {
    if (point.layer == 0) return std::copysign(static_cast<float>(drawTail(random)), point.x);
    const double height = std::lerp(ziggurat.heights[point.layer],
                                    ziggurat.heights[point.layer + 1], random.uniform());
    if (height < bell(point.x)) break;
  }
  return point.x;
}

}  // namespace

float Random::normal() {
  const Point point(bits());
  return point.surelyUnderCurve() ? point.x : resolve(point, Random(bits()));
}

void Random::fillNormal(std::span<float> values) {
  for (float& value : values) value = normal();
}

// Marsaglia and Tsang 2000. A shape below 1 is drawn one higher and scaled down.
double Random::gamma(double shape) {
  const bool small = shape < 1;
  const double scale = small ? std::pow(uniform(), 1 / shape) : 1;
  const double mode = shape + (small ? 1 : 0) - 1.0 / 3;
  for (;;) {
    const double z = normal();
    const double root = 1 + z / std::sqrt(9 * mode);
    const double cube = root * root * root;
    if (cube > 0 && std::log(uniform()) < 0.5 * z * z + mode * (1 - cube + std::log(cube))) {
      return scale * mode * cube;
    }
  }
}

}  // namespace lowrank
