// What helps a walker find their way: the compass, the minimap, and the names over other players. All of it is small,
// since a software renderer pays for each translucent pixel.
#pragma once

#include "client/hud/map_picture.hpp"
#include "client/profile/markers.hpp"
#include "renderer/frame.hpp"

namespace fellwalk {

void show_compass(GroundPos player, double heading_degrees, std::span<const Marker> markers);

// Of the nearest players that the land does not hide.
void show_name_tags(const Session& session, const Camera& camera);

class Minimap {
public:
    void show(const Session& session, double heading_degrees, std::span<const Marker> markers, double elapsed_s);

private:
    MapPicture picture_;
};

}  // namespace fellwalk
