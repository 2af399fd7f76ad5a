// A world as the tool sees it, the same whether it is a file or a running server.
#pragma once

#include "net/commands.hpp"
#include "world/world_info.hpp"

namespace fellwalk {

using TileVisitor = std::function<Result<>(const Tile&)>;

class WorldAccess {
public:
    virtual ~WorldAccess() = default;

    virtual const WorldInfo& info() const = 0;

    // As it was when the world was opened, or after the latest command.
    virtual const Outdoors& outdoors() const = 0;

    // Visits the tiles in order, on this thread, and stops at the first failure.
    virtual Result<> read_tiles(std::span<const TileKey> keys, const TileVisitor& visit) = 0;

    virtual Result<Outcome> execute(const Command& command) = 0;
};

// `name` is a file or fell://HOST:PORT. A server lets anyone but an editor read only around `near`.
Result<std::unique_ptr<WorldAccess>> open_world(const std::string& name, std::optional<GroundPos> near = {});

// Row by row, from the north-west.
std::vector<TileKey> tiles_over(const WorldShape& shape, const Area& area, int level);

// The same at `finest_level` and every level above it, coarse first.
std::vector<TileKey> pyramid_over(const WorldShape& shape, const Area& area, int finest_level);

// The part of `area` that lies in the world. With no area: all of a finite world, or `reach_m` around the start.
Result<Area> area_or_default(const WorldInfo& world, const std::optional<Area>& area, double reach_m);

Result<> check_level(const WorldShape& shape, int level);

}  // namespace fellwalk
