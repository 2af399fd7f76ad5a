#include "tools/assets/materials/palette.hpp"

#include <glm/glm.hpp>

namespace fellwalk::materials {
namespace {

constexpr size_t palette_size = 256;

struct Sample {
    glm::vec4 value;
    uint32_t pixel;
};

struct Cluster {
    std::span<Sample> samples;
    glm::vec4 mean{0};
    glm::vec4 error{0};  // Summed squares, by channel.

    explicit Cluster(std::span<Sample> members) : samples(members) {
        glm::dvec4 sum(0);
        for (const Sample& sample : samples) sum += sample.value;
        mean = sum / double(samples.size());
        for (const Sample& sample : samples) error += (sample.value - mean) * (sample.value - mean);
    }

    float total_error() const { return error.r + error.g + error.b + error.a; }
};

// The direction of greatest spread, by power iteration.
glm::vec4 principal_axis(const Cluster& cluster) {
    glm::mat4 covariance(0);
    for (const Sample& sample : cluster.samples) {
        covariance += glm::outerProduct(sample.value - cluster.mean, sample.value - cluster.mean);
    }
    glm::vec4 axis = cluster.error;
    for (int step = 0; step < 8; ++step) axis = covariance * glm::normalize(axis);
    return axis;
}

// Halves the worst cluster across its principal axis, again and again (Orchard and Bouman, 1991).
std::vector<Cluster> find_clusters(std::span<Sample> samples) {
    std::vector<Cluster> clusters{Cluster(samples)};
    while (clusters.size() < palette_size) {
        Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::total_error);
        if (worst.total_error() < 1) break;
        const glm::vec4 axis = principal_axis(worst);
        const std::span<Sample> members = worst.samples;
        const auto middle = std::stable_partition(members.begin(), members.end(), [&](const Sample& sample) {
            return glm::dot(sample.value - worst.mean, axis) < 0;
        });
        worst = Cluster(members.first(middle - members.begin()));
        clusters.emplace_back(members.last(members.end() - middle));
    }
    return clusters;
}

}  // namespace

Bytes encode_with_palette(const Image& image, float alpha_weight) {
    const glm::vec4 weights(1, 1, 1, alpha_weight);
    std::vector<Sample> samples;
    for (const Rgba& pixel : image.values()) {
        samples.push_back({weights * glm::vec4(pixel[0], pixel[1], pixel[2], pixel[3]), uint32_t(samples.size())});
    }
    Grid<uint8_t> indices(image.rect());
    std::vector<Rgba> palette;
    for (const Cluster& cluster : find_clusters(samples)) {
        for (const Sample& sample : cluster.samples) indices.values()[sample.pixel] = uint8_t(palette.size());
        const glm::u8vec4 colour(glm::round(cluster.mean / weights));
        palette.push_back({colour.r, colour.g, colour.b, colour.a});
    }
    return encode_indexed_png(indices, palette);
}

}  // namespace fellwalk::materials
