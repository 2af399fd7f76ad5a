// A relief map of the tiles that the session holds, drawn off the game's thread and kept current.
#pragma once

#include "client/menus/backstage.hpp"
#include "client/menus/picture.hpp"
#include "client/session/session.hpp"

namespace fellwalk {

class MapPicture {
public:
    // Once a frame. Until the new picture is done, the old one stays, with its own area.
    void follow(const Session& session, const Area& wanted, double pixel_m, double elapsed_s);

    const std::optional<Texture>& texture() const { return texture_; }
    const Area& area() const { return area_; }

private:
    std::optional<Texture> texture_;
    Area area_, next_area_;
    uint64_t next_signature_ = 0;  // Of what it is drawn from.
    double since_check_s_ = 0;
    Backstage<Image> worker_;
};

}  // namespace fellwalk
