#include "world/sources/survey.hpp"

#include "world/base/maths.hpp"
#include "world/outdoors/stock.hpp"
#include "world/tiles/objects.hpp"
#include "world/walk.hpp"

namespace fellwalk {
namespace {

constexpr double gentle_slope = 0.2;
constexpr double looming_slope = 0.3;  // Land that rises more steeply than this is a wall, and not a view.
constexpr double canopy_m = 18, dry_walk_m = 30;

// Lattice directions need no trigonometry.
SamplePos compass(int point) {
    constexpr std::array<int, compass_points> east{0, 1, 2, 2, 2, 2, 2, 1, 0, -1, -2, -2, -2, -2, -2, -1};
    return {east[point], -east[(point + compass_points / 4) % compass_points]};
}

}  // namespace

double worth_of_view(const Sight& left, const Sight& middle, const Sight& right) {
    const auto total = [&](double Sight::*amount) { return left.*amount + 1.5 * middle.*amount + right.*amount; };
    const auto enough = [&](double Sight::*amount, double half) { return total(amount) / (total(amount) + half); };
    double faults = 0;
    for (const Sight* sight : {&left, &middle, &right})
        faults += 3 * std::max(0.0, sight->horizon - looming_slope) + 2.5 * double(sight->wets_feet);
    const double water = enough(&Sight::water, 0.1), forest = enough(&Sight::forest, 0.1),
                 snow = enough(&Sight::snow, 0.1);
    return 0.6 * total(&Sight::far_land) - faults + 8 * (0.12 + water) * (0.15 + forest) * (0.15 + snow);
}

Survey::Survey(const Source& source, int level, GroundPos centre, int reach) : cell_m_(source.shape().cell_m(level)) {
    const auto index = [&](double m) { return int(std::floor(m / cell_m_)); };
    const Area all = source.shape().extent();
    middle_ = {index(centre.x_m), index(centre.z_m), index(centre.x_m), index(centre.z_m)};
    const Landscape land = source.landscape(
        level,
        middle_.grown(reach).overlap({index(all.west_m), index(all.north_m), index(all.east_m), index(all.south_m)}));
    const HeightRange range = source.shape().range;
    const uint16_t sea = source.sea_level_m() ? range.step(*source.sea_level_m()) : 0;
    const bool has_snow = !land.splats.empty() && !land.splats[0].empty();
    spots_ = Grid<Spot>::from(land.heights.rect(), [&](int x, int z) {
        const uint16_t ground = land.heights(x, z), water = land.water.empty() ? sea : std::max(sea, land.water(x, z));
        Spot spot{float(range.metres(std::max(ground, water))), Kind::open};
        if (has_snow && land.splats[0](x, z)[size_t(StockMaterial::snow)] > 0) spot.kind = Kind::snow;
        if (!land.cover.empty() && Cover::of(land.cover(x, z)).density > 0) spot.kind = Kind::forest;
        if (water > ground) spot.kind = Kind::water;
        return spot;
    });
    for_each_sample(land.objects.rect(), [&](int x, int z) {
        const uint16_t id = Placement::of(land.objects(x, z)).id;
        if (id != 0) objects_.emplace_back(SamplePos{x, z}, id < uint16_t(StockObject::bush));
    });
}

std::vector<SamplePos> Survey::best(size_t count, int reach, const std::function<double(SamplePos)>& score) const {
    using Scored = std::pair<double, SamplePos>;
    std::vector<Scored> scored{{-1e9, {middle_.west, middle_.north}}};
    for_each_sample(middle_.grown(reach).overlap(spots_.rect().grown(-1)), [&](int x, int z) {
        scored.emplace_back(score({x, z}) - 1e-6 * (std::abs(x - middle_.west) + std::abs(z - middle_.north)),
                            SamplePos{x, z});
    });
    std::ranges::stable_sort(scored, std::greater{}, &Scored::first);
    std::vector<SamplePos> samples;
    for (auto next = scored.begin(); next != scored.end() && samples.size() < count; ++next) {
        const SamplePos at = next->second;
        const auto is_beside = [&](SamplePos other) {
            return std::abs(other.x - at.x) + std::abs(other.z - at.z) <= 2;
        };
        if (std::ranges::none_of(samples, is_beside)) samples.push_back(at);
    }
    return samples;
}

Sight Survey::standing_at(SamplePos at) const {
    return {spots_.clamped(at.x, at.z).height_m + eye_height_m};
}

double Survey::discomfort(SamplePos at) const {
    const Spot here = spots_.clamped(at.x, at.z);
    double rise_m = 0;
    for_each_sample({at.x - 1, at.z - 1, at.x + 1, at.z + 1}, [&](int x, int z) {
        rise_m = std::max<double>(rise_m, std::abs(spots_.clamped(x, z).height_m - here.height_m));
    });
    // Land below 0 m is the first that a sea would cover, if the world were given one.
    return std::max(0.0, rise_m / cell_m_ - gentle_slope) + (here.kind == Kind::water ? 3 : 0) +
           (here.height_m > 0 ? 0 : 1) + (here.kind == Kind::forest ? 0.2 : 0);
}

double Survey::clutter(SamplePos at, int point) const {
    const auto [east, south] = compass(point);
    double sum = 0;
    for (const auto& [object, is_tree] : objects_) {
        const double east_m = (object.x + 0.5 - at.x) * cell_m_, south_m = (object.z + 0.5 - at.z) * cell_m_;
        const double away_m = std::sqrt(squared(east_m) + squared(south_m));
        const double ahead = (east_m * east + south_m * south) / (away_m * std::sqrt(east * east + south * south));
        sum += 1 - ramp(2.0, 5.0, away_m) +
               (is_tree ? 40 : 2) * ramp(0.7, 1.0, ahead) * (1 - ramp(0.0, 56.0, away_m)) / away_m;
    }
    return sum;
}

Sight Survey::look(SamplePos from, int point, Sight sight) const {
    const auto [east, south] = compass(point);
    const double stride_m = cell_m_ * std::sqrt(east * east + south * south);
    for (int stride = 1; spots_.rect().contains(from.x + east * stride, from.z + south * stride); ++stride) {
        const auto [height_m, kind] = spots_(from.x + east * stride, from.z + south * stride);
        const double above_m = height_m + (kind == Kind::forest ? canopy_m : 0) - sight.eye_m;
        sight.wets_feet |= kind == Kind::water && stride * stride_m < dry_walk_m;
        if (above_m <= sight.horizon * stride * stride_m) continue;
        const double shown = above_m / (stride * stride_m) - sight.horizon;
        sight.horizon += shown;
        sight.far_land += shown * ramp(2.0, 30.0, double(stride));
        if (stride == 1) continue;  // It would fill all of the view below the horizon.
        // A stream at one's feet fills as much of the view as a lake, but is less of a sight.
        const bool is_wide = spots_(from.x + east * (stride - 1), from.z + south * (stride - 1)).height_m == height_m;
        sight.water += kind == Kind::water ? (is_wide ? 1 : 0.1) * shown : 0;
        sight.forest += kind == Kind::forest ? shown : 0;
        sight.snow += kind == Kind::snow ? shown : 0;
    }
    return sight;
}

}  // namespace fellwalk
