#include <map>
#include <set>

#include "tests/support/checks.hpp"
#include "world/sources/highlands/landmass.hpp"

namespace fellwalk {
namespace {

using Place = std::pair<float, float>;

Place place_of(const RiverPoint& point) {
    return {point.x_m, point.z_m};
}

// The network says only where to look. Every height is read from the images that a client would get.
class Gauge {
public:
    Gauge(const HighlandsSettings& settings, LandmassKey key)
        : source_(make_highlands(settings)), key_(key), land_(find_landmass(settings, key)) {
        std::set<Place> ends;
        for (const Reach& reach : reaches()) {
            starting_at_[place_of(reach.points.front())] = &reach;
            ends.insert(place_of(reach.points.back()));
        }
        for (const auto& [place, reach] : starting_at_) {
            if (!ends.contains(place)) springs.push_back(reach);
        }
    }

    struct Reading {
        double ground_m, water_m;
    };

    Reading read(const RiverPoint& point, int level = 0) const {
        const auto sample = [&](float m, int corner_m) {
            return int(std::lround((double(m) + corner_m) / (1 << level)));
        };
        const int x = sample(point.x_m, key_.west_m()), z = sample(point.z_m, key_.north_m());
        const Landscape land = source_->landscape(level, {x, z, x, z});
        const HeightRange range = source_->shape().range;
        return {range.metres(land.heights(x, z)),
                land.water.empty() ? 0 : std::max(0.0, range.metres(land.water(x, z)))};
    }

    std::span<const Reach> reaches() const { return land_->rivers.reaches(); }

    // Null at the end.
    const Reach* below(const Reach& reach) const {
        const auto next = starting_at_.find(place_of(reach.points.back()));
        return next == starting_at_.end() ? nullptr : next->second;
    }

    std::vector<const Reach*> springs;

private:
    std::unique_ptr<Source> source_;
    LandmassKey key_;
    std::shared_ptr<const Landmass> land_;
    std::map<Place, const Reach*> starting_at_;
};

// Follows a river to the sea, or until it joins one that has been followed there. Returns what is wrong with it.
std::string trace(const Gauge& gauge, const Reach* reach, int stride, std::set<const Reach*>& traced) {
    double above_m = 1e9;
    float half_width_m = 0;
    for (;; reach = gauge.below(*reach)) {
        const bool joins = !traced.insert(reach).second, ends = gauge.below(*reach) == nullptr;
        for (int piece = 0; piece < (joins ? 1 : Reach::pieces + int(ends)); piece += stride) {
            const RiverPoint& point = reach->points[piece];
            const auto [ground_m, water_m] = gauge.read(point);
            const char* fault = water_m < ground_m + 0.25           ? "is dry"
                                : water_m > above_m                 ? "runs uphill"
                                : point.half_width_m < half_width_m ? "narrows"
                                                                    : nullptr;
            if (fault != nullptr) return fmt::format("it {} at {},{}", fault, point.x_m, point.z_m);
            above_m = water_m;
            half_width_m = point.half_width_m;
        }
        if (joins) return "";
        if (ends) return above_m == 0 ? "" : "it stops short of the sea";
    }
}

}  // namespace

TEST_CASE("1,000 rivers widen and never rise, from their springs through any lakes to the sea") {
    size_t rivers = 0;
    for (int x = 0; rivers < 1'000; ++x) {
        REQUIRE(x < 5);
        const Gauge gauge({}, {x, -x});
        std::set<const Reach*> traced;
        // The first few of each landmass closely, and the rest about once in each tile that they cross.
        for (size_t index = 0; index < gauge.springs.size() && rivers < 1'000; ++index, ++rivers)
            CHECK(trace(gauge, gauge.springs[index], index < 6 ? 1 : Reach::pieces, traced) == "");
    }
}

TEST_CASE("a river lies level across a bed that can be waded or swum, between banks that hold it") {
    const Gauge gauge({}, {});
    int measured = 0, even = 0, held = 0;
    for (size_t index = 0; index < gauge.reaches().size(); index += 7) {
        const Reach& reach = gauge.reaches()[index];
        const RiverPoint &before = reach.points[4], &middle = reach.points[5], &after = reach.points[6];
        const float length_m = std::hypot(after.x_m - before.x_m, after.z_m - before.z_m);
        if (reach.points.front().banks < 1 || reach.points.back().banks < 1 ||
            before.level_m - after.level_m > 0.08F * length_m)
            continue;
        const auto beside = [&](float by_m) {
            return gauge.read({middle.x_m + by_m * (after.z_m - before.z_m) / length_m,
                               middle.z_m - by_m * (after.x_m - before.x_m) / length_m});
        };
        const auto [bed_m, water_m] = gauge.read(middle);
        CHECK((water_m - bed_m >= 0.35 && water_m - bed_m <= 3.1));
        for (const float side : {-1.0F, 1.0F}) {
            even += int(std::abs(beside(side * (middle.half_width_m - 0.75F)).water_m - water_m) < 0.25);
            ++measured;
            held += int(beside(side * (middle.half_width_m + 3)).ground_m > water_m);
        }
        // From afar, it still shows while it is a third of a cell wide.
        int level = 1;
        while (float(2 << level) <= 6 * middle.half_width_m && middle.half_width_m > 2) ++level;
        if (level <= 4) CHECK(gauge.read(middle, level).water_m > 0);
    }
    CHECK(measured > 200);
    // Not all, since another stream may come in just there.
    CHECK(even > 0.99 * measured);
    CHECK(held > 0.98 * measured);
}

TEST_CASE("lakes are common, and each is level, shut in by its shores, and has an outlet") {
    const std::unique_ptr<Source> source = make_highlands({});
    const std::shared_ptr<const Landmass> landmass = find_landmass({}, {});
    std::map<float, SampleRect> lakes;
    for_each_sample(landmass->lakes_m.rect(), [&](int x, int z) {
        const int east = x * 8 - 2'048, south = z * 8 - 2'048;  // At level 4.
        if (const float level_m = landmass->lakes_m(x, z); level_m > 0)
            lakes[level_m] = lakes[level_m].united({east, south, east, south});
    });
    CHECK(lakes.size() > 15);
    for (const auto& lake : lakes) {
        const float level_m = lake.first;
        CAPTURE(level_m);
        CHECK(std::ranges::any_of(landmass->rivers.reaches(), [&](const Reach& reach) {
            return reach.points.front().level_m == level_m && reach.points.front().banks == 0 &&
                   reach.points.back().banks == 1;
        }));
        const Landscape land = source->landscape(4, lake.second.grown(12));
        const uint16_t surface = source->shape().range.step(level_m);
        int open = 0, leaks = 0;
        for_each_sample(land.water.rect().grown(-1), [&](int x, int z) {
            if (land.water(x, z) != surface || land.heights(x, z) >= surface) return;
            ++open;
            for (const int step : {-1, 1}) {
                leaks += int(std::max(land.water(x + step, z), land.heights(x + step, z)) < surface) +
                         int(std::max(land.water(x, z + step), land.heights(x, z + step)) < surface);
            }
        });
        CHECK(open > 50);
        CHECK(leaks <= 12);  // The outlet.
    }
}

}  // namespace fellwalk
