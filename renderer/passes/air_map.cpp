#include "renderer/passes/air_map.hpp"

#include <cmath>

namespace fellwalk {
namespace {

constexpr int side = 64;
constexpr double stale_hours = 1.0 / 240;

}  // namespace

Result<AirMap> AirMap::create(const std::filesystem::path& shader_folder) {
    return Variants::load({shader_folder / "cover.vert", shader_folder / "air.frag", {"panorama"}}, {"PANORAMA"},
                          {0, 1})
        .map([](Variants variants) { return AirMap(std::move(variants)); });
}

AirMap::AirMap(Variants variants) : variants_(std::move(variants)) {
    const KeptFramebuffer kept;
    upload_image(air_unit, texture_, Image(SampleRect::of_size(side, side)));
    draw_into(target_, texture_);
}

void AirMap::update(const Stage& stage, const Pictures& pictures) {
    if (hour_ && std::abs(*hour_ - stage.frame.hour) <= (stage.frame.settle ? 0 : stale_hours)) return;
    hour_ = stage.frame.hour;
    const MipmappedPicture* panorama = pictures.panorama();
    variants_.use(panorama != nullptr ? 1 : 0);
    if (panorama != nullptr) bind_texture(0, panorama->texture, tiling_);
    glBindFramebuffer(GL_FRAMEBUFFER, target_.id());
    glViewport(0, 0, side, side);
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(no_vertices_.id());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void AirMap::bind() const {
    bind_texture(air_unit, texture_, clamped_);
}

}  // namespace fellwalk
