#include "world/edit/cover_summary.hpp"

#include "world/tiles/objects.hpp"

namespace fellwalk {
namespace {

constexpr double least_tree_height_m = 3;
constexpr int density_per_object = Cover::counted_cells / (4 * cover_reach_cells * cover_reach_cells);
constexpr int tent_total = 16;  // Of the weights 1, 2, 1 along both axes.

bool is_tree(uint16_t id, const Outdoors& outdoors) {
    const ObjectKind* kind = outdoors.find_kind(id);
    return kind != nullptr && kind->collider.height_m >= least_tree_height_m;
}

// The density of each kind around one sample, in 16ths.
class Tally {
public:
    void add(uint8_t kind, bool is_tall, int amount) {
        const auto known = std::ranges::find_if(
            shares_, [&](const Share& share) { return share.kind == kind && share.is_tall == is_tall; });
        (known != shares_.end() ? *known : shares_.emplace_back(Share{kind, is_tall})).amount += amount;
    }

    // It leaves the tally empty, for the next sample.
    Rgba take() {
        const Cover trees = cover_of(true), cover = trees.density > 0 ? trees : cover_of(false);
        shares_.clear();
        return cover.pixel();
    }

private:
    struct Share {
        uint8_t kind = 0;
        bool is_tall = false;
        int amount = 0;
    };

    // A mixed wood is as dense as all its trees, and looks like the commonest.
    Cover cover_of(bool tall) const {
        Share most;
        int total = 0;
        for (const Share& share : shares_) {
            if (share.is_tall != tall) continue;
            total += share.amount;
            if (share.amount > most.amount) most = share;
        }
        const int density = std::min(255, (total + tent_total / 2) / tent_total);
        return density > 0 ? Cover{uint8_t(density), most.kind} : Cover{};
    }

    std::vector<Share> shares_;
};

Grid<Rgba> count_objects(const SampleRect& samples, const Grid<Rgba>& objects, const Outdoors& outdoors) {
    // Objects are sparse, so each adds itself to the samples around it.
    Grid<Tally> tallies(samples);
    for_each_sample(objects.rect(), [&](int x, int z) {
        const uint16_t id = Placement::of(objects(x, z)).id;
        if (id == 0) return;
        const bool is_tall = is_tree(id, outdoors);
        for_each_sample(cover_affected_by(0, {x, z, x, z}).overlap(samples), [&](int at_x, int at_z) {
            tallies(at_x, at_z).add(uint8_t(std::min<int>(id, 255)), is_tall, density_per_object * tent_total);
        });
    });
    return Grid<Rgba>::from(samples, [&](int x, int z) { return tallies(x, z).take(); });
}

Grid<Rgba> blend_cover(const SampleRect& samples, const Grid<Rgba>& finer, const Outdoors& outdoors) {
    Tally tally;
    return Grid<Rgba>::from(samples, [&](int x, int z) {
        for_each_sample({-1, -1, 1, 1}, [&](int east, int south) {
            const Cover cover = Cover::of(finer(2 * x + east, 2 * z + south));
            const int weight = (2 - std::abs(east)) * (2 - std::abs(south));
            if (cover.density > 0) tally.add(cover.kind, is_tree(cover.kind, outdoors), cover.density * weight);
        });
        return tally.take();
    });
}

}  // namespace

SampleRect cover_affected_by(int level, const SampleRect& rect) {
    if (level > 0) return rect.halved();
    constexpr int reach = cover_reach_cells;
    return {(rect.west - reach + 2) >> 1, (rect.north - reach + 2) >> 1, (rect.east + reach) >> 1,
            (rect.south + reach) >> 1};
}

SampleRect cover_sources(int level, const SampleRect& samples) {
    const SampleRect under{2 * samples.west, 2 * samples.north, 2 * samples.east, 2 * samples.south};
    if (level > 1) return under.grown(1);
    constexpr int reach = cover_reach_cells;
    return {under.west - reach, under.north - reach, under.east + reach - 1, under.south + reach - 1};
}

Grid<Rgba> summarise_cover(int level, const SampleRect& samples, const Grid<Rgba>& below, const Outdoors& outdoors) {
    return level == 1 ? count_objects(samples, below, outdoors) : blend_cover(samples, below, outdoors);
}

}  // namespace fellwalk
