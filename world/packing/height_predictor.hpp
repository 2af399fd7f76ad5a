// Predicts the samples of a level from the level above. Decoding uses integers only, so it is exact everywhere.
#pragma once

#include "world/tiles/tile.hpp"

namespace fellwalk {

// A level's samples by the parity of x and z, in the order that they are coded: the corners of the parent's
// cells, their centres, their north sides and their west sides. All are indexed as the parent is.
constexpr int phase_count = 4;
using Phases = std::array<Heights, phase_count>;

Phases split_phases(const Heights& heights);
Heights join_phases(const Phases& phases);

// A prediction is the mean of the nearest opposite pair of samples, corrected by how far each of seven more pairs
// differs from it. These are the corrections' weights, in 128ths.
using PredictorWeights = std::array<int8_t, 7>;

// By least squares.
PredictorWeights fit_predictor(const Phases& phases, int phase);

// Reads only the phases before `phase`.
Grid<int> predict(const Phases& phases, int phase, const PredictorWeights& weights);

}  // namespace fellwalk
