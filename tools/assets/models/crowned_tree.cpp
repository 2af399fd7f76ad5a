#include "tools/assets/models/crowned_tree.hpp"

namespace fellwalk::modelling {
namespace {

struct Lobe {
    vec3 centre, radii;

    // 1 on its surface.
    float distance(vec3 at) const { return glm::length((at - centre) / radii); }
};

// They wind down an egg from its top.
std::vector<Lobe> place_lobes(const Crown& crown, const Limb& trunk, Random& random) {
    std::vector<Lobe> lobes;
    const float low_m = crown.base_m + crown.lobe_m.y, high_m = crown.top_m - crown.lobe_m.y;
    const float waist_m = mix(low_m, high_m, crown.widest);
    for (int index = 0; index < crown.lobes; ++index) {
        const float rise = 1 - 1.85F * float(index) / float(crown.lobes - 1);
        const float y = waist_m + rise * (rise > 0 ? high_m - waist_m : waist_m - low_m);
        const float out_m =
            (crown.radius_m - crown.lobe_m.x) * std::sqrt(1 - rise * rise) * random.between(0.7F, 1.15F);
        const vec3 out = heading(float(index) * golden_angle_rad + random.between(-0.3F, 0.3F));
        const vec3 radii = vec3(crown.lobe_m.x, crown.lobe_m.y, crown.lobe_m.x) * random.between(0.8F, 1.2F);
        lobes.push_back({centre_at(trunk, y) + out * out_m, radii});
    }
    return lobes;
}

// Each lobe, farthest first, joins the wood where the new branch plus a share of the way back to the root is least.
std::vector<Wood> grow_wood(const Species& species, const Limb& trunk, std::vector<Lobe> lobes, Random& random) {
    struct Fork {
        Knot knot;
        vec3 direction;
        float from_root_m;
        int rank;  // Of a branch that starts here.
    };
    std::vector<Fork> forks;
    std::vector<Wood> wood;
    const auto add = [&](const Limb& limb, int rank, float from_root_m) {
        wood.push_back({limb, species.wood[rank]});
        for (size_t at = 1; at + 2 < limb.size() && rank < 2; ++at) {
            const vec3 step = limb[at].at - limb[at - 1].at;
            from_root_m += glm::length(step);
            if (limb[at].at.y < species.first_fork_m) continue;
            forks.push_back({limb[at], glm::normalize(step), from_root_m, rank + 1});
        }
    };
    add(trunk, 0, 0);
    std::ranges::stable_sort(lobes, std::greater(),
                             [](const Lobe& lobe) { return std::hypot(lobe.centre.x, lobe.centre.z); });
    for (const Lobe& lobe : lobes) {
        const Fork fork = std::ranges::min(forks, {}, [&](const Fork& other) {
            return glm::distance(other.knot.at, lobe.centre) + species.fork_cosine * other.from_root_m;
        });
        const vec3 end = lobe.centre + glm::normalize(lobe.centre - fork.knot.at) * lobe.radii * 0.5F;
        add(grow_branch(fork.knot, fork.direction, end, species.branch_girth, random), fork.rank, fork.from_root_m);
    }
    return wood;
}

// A place for foliage, and the way out of its lobe.
struct Site {
    vec3 at, outward;
};

// On the parts of the lobes that show. Little grows underneath.
std::vector<Site> find_sites(std::span<const Lobe> lobes) {
    constexpr int directions = 150;
    std::vector<Site> sites;
    for (const Lobe& lobe : lobes) {
        for (int index = 0; index < directions * 4 / 5; ++index) {
            const vec3 direction = spread_direction(index, directions),
                       at = lobe.centre + direction * lobe.radii * 0.8F;
            if (std::ranges::none_of(lobes, [&](const Lobe& other) { return other.distance(at) < 0.79F; })) {
                sites.push_back({at, glm::normalize(direction / lobe.radii)});
            }
        }
    }
    return sites;
}

// The means of `count` even clusters, by Lloyd's algorithm. However few they are, they keep the crown's mass.
std::vector<Site> cluster(std::span<const Site> sites, size_t count) {
    std::vector<Site> means;
    for (size_t index = 0; index < count; ++index) means.push_back(sites[index * sites.size() / count]);
    for (int pass = 0; pass < 12; ++pass) {
        std::vector<std::pair<Site, float>> sums(count, {{vec3(0), vec3(0)}, 0});
        for (const Site& site : sites) {
            const auto nearest =
                std::ranges::min_element(means, {}, [&](const Site& mean) { return glm::distance(mean.at, site.at); });
            auto& [sum, members] = sums[nearest - means.begin()];
            sum = {sum.at + site.at, sum.outward + site.outward};
            ++members;
        }
        for (size_t index = 0; index < count; ++index) {
            const auto& [sum, members] = sums[index];
            if (members > 0) means[index] = {sum.at / members, sum.outward / members};
        }
    }
    return means;
}

Card make_card(const Species& species, const Site& site, vec2 half_size_m, int level, Random& random) {
    const Crown& crown = species.crown;
    const vec3 from_heart = glm::normalize(site.at - up * mix(crown.base_m, crown.top_m, 0.35F));
    // Coarse levels are seen from afar, and so from the side: there, flat cards would vanish.
    const float coarse = float(level) / (level_count - 1);
    vec3 facing = site.outward + from_heart * mix(0.2F, 0.8F, coarse) + up * species.lie_flat;
    facing.y *= mix(1.0F, 0.7F * crown.radius_m / (crown.top_m - crown.base_m), coarse);
    facing = glm::normalize(glm::normalize(facing) + random_direction(random) * mix(0.6F, 0.25F, coarse));
    const vec3 along = square_to(facing, from_heart * 0.4F + random_direction(random) * species.unruliness - up);
    const vec2 size_m = half_size_m * random.between(0.85F, 1.15F);
    return {site.at, along * size_m.x, glm::cross(facing, along) * size_m.y, 0.3F, 0.42F, random.between(0.8F, 1)};
}

}  // namespace

Plant grow_crowned_tree(const Species& species) {
    Random random(species.seed);
    const Limb trunk = grow_trunk(species.trunk, random);
    const std::vector<Lobe> lobes = place_lobes(species.crown, trunk, random);
    const std::vector<Site> sites = find_sites(lobes);
    Plant plant{.wood = grow_wood(species, trunk, lobes, random), .bark_repeat_m = species.bark_repeat_m};

    std::vector<Sprite> sprites;
    for (int level = 0; level < level_count; ++level) {
        const size_t spare_triangles = species.triangles[level] - wood_mesh(plant, level).indices.size() / 3;
        const size_t count = spare_triangles / triangles_per_card(level);
        // Fewer cards overlap less, and so need less area in all.
        const float growth = level == 0 ? 1 : std::pow(float(plant.cards[0].size()) / float(count), 0.375F);
        for (const Site& site : cluster(sites, count)) {
            plant.cards[level].push_back(make_card(species, site, species.card_m * growth, level, random));
        }
        Tufts tufts = species.tufts;
        tufts.clump_m *= std::pow(growth, 0.6F);
        tufts.leaf_m *= std::sqrt(growth);
        tufts.layers *= std::pow(growth, 0.3F);
        tufts.spacing /= std::pow(growth, 0.15F);
        paint_tufts(sprites.emplace_back(level, species.card_m * growth), tufts, random);
    }
    plant.atlas = paint_atlas(species.bark, sprites);
    return plant;
}

}  // namespace fellwalk::modelling
