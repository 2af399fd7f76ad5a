#include "tools/assets/materials/noise.hpp"

namespace fellwalk::materials {
namespace {

// Where one canvas row or column falls in the lattice.
struct Span {
    int before;
    int after;
    float offset;
    float weight;
};

// The lattice starts at a random phase, or every octave would be zero at the same points.
std::vector<Span> lattice_spans(Random& random, int cells) {
    const float phase = random.unit();
    std::vector<Span> spans(canvas_size);
    for (int i = 0; i < canvas_size; ++i) {
        const float position = float(i * cells) / canvas_size + phase;
        const float t = glm::fract(position);
        spans[i] = {int(position) % cells, (int(position) + 1) % cells, t, t * t * (3 - 2 * t)};
    }
    return spans;
}

void add_octave(Field& field, Random& random, int columns, int rows, float amplitude) {
    std::vector<glm::vec2> gradients(columns * rows);
    for (glm::vec2& gradient : gradients) gradient = amplitude * unit_vector(random.angle_rad());
    const std::vector<Span> across = lattice_spans(random, columns);
    const std::vector<Span> down = lattice_spans(random, rows);

    // Blending in y once per row leaves each lattice column a line: a value and a slope in x.
    std::vector<float> value(columns);
    std::vector<float> slope(columns);
    for (int y = 0; y < canvas_size; ++y) {
        const Span v = down[y];
        for (int column = 0; column < columns; ++column) {
            const glm::vec2 above = gradients[v.before * columns + column];
            const glm::vec2 below = gradients[v.after * columns + column];
            value[column] = glm::mix(above.y * v.offset, below.y * (v.offset - 1), v.weight);
            slope[column] = glm::mix(above.x, below.x, v.weight);
        }
        for (int x = 0; x < canvas_size; ++x) {
            const Span u = across[x];
            field(x, y) += glm::mix(value[u.before] + slope[u.before] * u.offset,
                                    value[u.after] + slope[u.after] * (u.offset - 1), u.weight);
        }
    }
}

}  // namespace

Field fractal_noise(Random& random, const NoiseSettings& settings) {
    constexpr float octave_deviation = 0.23F;  // Of gradient noise with unit gradients.
    float variance = 0;
    for (int octave = 0; octave < settings.octaves; ++octave) variance += std::pow(settings.gain, float(2 * octave));

    Field field;
    float amplitude = 1 / (octave_deviation * std::sqrt(variance));
    for (int octave = 0; octave < settings.octaves; ++octave) {
        const int columns = settings.cells << octave;
        add_octave(field, random, columns, int(float(columns) * settings.stretch), amplitude);
        amplitude *= settings.gain;
    }
    return field;
}

void fray(Canvas& canvas, Random& random, float distance) {
    const Field shift_x = fractal_noise(random, {.cells = 50, .octaves = 3, .gain = 0.6F});
    const Field shift_y = fractal_noise(random, {.cells = 50, .octaves = 3, .gain = 0.6F});
    const Canvas whole = canvas;
    for_each_cell([&](int x, int y) {
        const glm::vec2 from = glm::vec2(x, y) + distance * glm::vec2(shift_x(x, y), shift_y(x, y));
        canvas.colour(x, y) = whole.colour.nearest(from);
        canvas.height(x, y) = whole.height.between(from);
        canvas.polish(x, y) = whole.polish.nearest(from);
    });
}

void add_grain(Canvas& canvas, Random& random, const Grain& grain) {
    const Field bumps = fractal_noise(random, {.cells = 100, .octaves = 3, .gain = 0.65F});
    const Field specks = fractal_noise(random, {.cells = 90, .octaves = 3, .gain = 1.5F});
    for_each_cell([&](int x, int y) {
        canvas.height(x, y) += grain.height * bumps(x, y);
        canvas.colour(x, y) *= std::exp(grain.tone * specks(x, y));
    });
}

}  // namespace fellwalk::materials
