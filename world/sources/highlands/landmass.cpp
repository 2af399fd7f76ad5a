#include "world/sources/highlands/landmass.hpp"

#include <list>
#include <mutex>

#include "world/sources/highlands/erosion.hpp"
#include "world/sources/highlands/lakes.hpp"

namespace fellwalk {
namespace {

constexpr size_t kept_landmasses = 9;  // One and all its neighbours, at about 8 MB each.

// The grid's steps show most on level ground, so that is smoothed most.
Field settled(const ErodedLand& land) {
    const Field smooth_m = blurred(land.heights_m, 1);
    return Field::from(smooth_m.rect(), [&](int x, int z) {
        const float height_m = mix(land.heights_m(x, z), smooth_m(x, z), mix(0.35F, 0.8F, land.floors(x, z)));
        const float middle_m = from_middle_m(float(x) * node_m, float(z) * node_m);
        return std::max(height_m, mix(6.0F, sea_floor_m, ramp(heartland_m, 1.3F * heartland_m, middle_m)));
    });
}

Field steepness_of(const Field& heights_m, const Field& floors) {
    Field slopes(heights_m.rect());
    for_each_sample(slopes.rect().grown(-1), [&](int x, int z) {
        const auto rise_m = [&](int dx, int dz) {
            return std::abs(heights_m(x + dx, z + dz) - heights_m(x, z)) +
                   std::abs(heights_m(x - dx, z - dz) - heights_m(x, z));
        };
        slopes(x, z) = std::sqrt(squared(rise_m(1, 0)) + squared(rise_m(0, 1))) / (2 * node_m);
    });
    slopes = blurred(std::move(slopes), 2);
    for_each_sample(slopes.rect(), [&](int x, int z) {
        slopes(x, z) = std::min(slopes(x, z), 1.1F) * (1 - 0.8F * floors(x, z)) * ramp(-40.0F, 10.0F, heights_m(x, z));
    });
    return blurred(std::move(slopes), 1);
}

Field crests_of(const Field& heights_m, const Field& steepness) {
    const Field around_m = blurred(heights_m, 3);
    return Field::from(heights_m.rect(), [&](int x, int z) {
        return std::clamp((heights_m(x, z) - around_m(x, z)) / (3 + 60 * steepness(x, z)), -1.0F, 1.0F);
    });
}

// The wind is from the west, so land in the lee of a range is dry. Valley floors gather what falls.
Field moisture_of(const Field& heights_m, const Field& floors, uint32_t seed) {
    constexpr int cells = 128;
    const Field land_m = blurred(resampled(heights_m, cells), 4), valleys = blurred(resampled(floors, cells), 1);
    Field moisture =
        field_of(cells, [&](float x_m, float z_m) { return fractal_noise(seed, x_m / 9'000, z_m / 9'000, 3); });
    for (int z = 0; z <= cells; ++z) {
        float barrier_m = 0;
        for (int x = 0; x <= cells; ++x) {
            barrier_m = std::max(0.97F * barrier_m, land_m(x, z));
            const float lee = ramp(0.0F, 900.0F, barrier_m - land_m(x, z));
            moisture(x, z) = 0.03F + 0.13F * moisture(x, z) - 0.15F * lee + 0.06F * valleys(x, z);
        }
    }
    return blurred(std::move(moisture), 1);
}

Landmass make_landmass(const HighlandsSettings& settings, LandmassKey key) {
    const uint32_t seed = random_bits(derive_seed(settings.seed, 203), key.x, key.z);
    const ErodedLand eroded = erode(raise_land(settings, seed), settings, derive_seed(seed, 10));
    Landmass land{seed, settled(eroded)};
    const Lakes lakes = make_lakes(land.heights_m, eroded.floors, settings, derive_seed(seed, 11));
    land.lakes_m = lakes.surfaces_m;
    land.steepness = steepness_of(land.heights_m, eroded.floors);
    land.crests = crests_of(land.heights_m, land.steepness);
    land.moisture = moisture_of(land.heights_m, eroded.floors, derive_seed(seed, 12));
    land.rivers = Rivers(lakes, land.steepness, float(settings.wetness), derive_seed(seed, 13));
    return land;
}

struct Slot {
    HighlandsSettings settings;
    LandmassKey key;
    std::mutex making;
    std::shared_ptr<const Landmass> landmass;
};

std::shared_ptr<Slot> find_slot(const HighlandsSettings& settings, LandmassKey key) {
    static std::mutex finding;
    static std::list<std::shared_ptr<Slot>> slots;  // The last used is first.
    const std::scoped_lock lock(finding);
    const auto found =
        std::ranges::find_if(slots, [&](const auto& slot) { return slot->key == key && slot->settings == settings; });
    if (found != slots.end()) {
        slots.splice(slots.begin(), slots, found);
    } else {
        Slot& slot = *slots.emplace_front(std::make_shared<Slot>());
        slot.settings = settings;
        slot.key = key;
        if (slots.size() > kept_landmasses) slots.pop_back();
    }
    return slots.front();
}

}  // namespace

std::shared_ptr<const Landmass> find_landmass(const HighlandsSettings& settings, LandmassKey key) {
    const std::shared_ptr<Slot> slot = find_slot(settings, key);
    const std::scoped_lock lock(slot->making);
    if (!slot->landmass) slot->landmass = std::make_shared<const Landmass>(make_landmass(settings, key));
    return slot->landmass;
}

}  // namespace fellwalk
