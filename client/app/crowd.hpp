// Turns players into figures, and keeps each one's stride in step with the ground that it covers.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "client/session/other_player.hpp"
#include "renderer/frame.hpp"

namespace fellwalk {

class Crowd {
public:
    void follow(std::span<const OtherPlayer> players, double elapsed_s);

    const std::vector<Figure>& figures() const { return figures_; }

private:
    std::vector<Figure> figures_;
    std::unordered_map<uint32_t, Figure> by_id_;
};

}  // namespace fellwalk
