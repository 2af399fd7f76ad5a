#include "renderer/passes/frame_uniforms.hpp"

namespace fellwalk {
namespace {

// Every animation repeats in this time, and every ripple in this distance, so that floats never lose them.
constexpr double animation_cycle_s = 3'600, ripple_cycle_m = 222;

// Laid out by the rules of std140.
struct Block {
    glm::mat4 eye_to_clip;
    glm::vec3 to_light;
    float haze_m;
    glm::vec3 light_colour;
    float view_distance_m;
    glm::vec3 ambient_up;
    float cycle;
    glm::vec3 ambient_side;
    float eye_height_m;
    glm::vec3 to_sun;
    float day;
    glm::vec3 to_moon;
    float cloud_cover;
    glm::vec3 sun_depth;
    float dive_m;
    glm::vec3 water_colour;
    float hour;
    glm::vec3 chooser;
    float underwater;
    glm::vec4 ripple_origin;
};

}  // namespace

glm::vec3 colour_of(Rgba pixel) {
    return glm::vec3(pixel[0], pixel[1], pixel[2]) / 255.0F;
}

void FrameUniforms::set(const Stage& stage) const {
    const Frame& frame = stage.frame;
    const Daylight& now = stage.daylight;
    const PlainLook lit = frame.plain.value_or(PlainLook{now.to_light, now.light, now.ambient_up});
    const WorldPos eye = frame.camera.eye;
    const Block block{frame.camera.eye_to_clip(),
                      lit.to_sun,
                      float(frame.haze_m),
                      lit.sun,
                      float(stage.settings.detail.view_distance_m),
                      lit.ambient,
                      float(glm::fract(frame.animation_s / animation_cycle_s)),
                      now.ambient_side,
                      float(eye.y_m),
                      now.to_sun,
                      now.day,
                      now.to_moon,
                      float(stage.scenery.outdoors().clouds),
                      now.sun_depth,
                      float(stage.dive_m),
                      colour_of(stage.scenery.outdoors().water_colour),
                      float(frame.hour),
                      frame.camera.offset_of(stage.chooser().eye),
                      float(stage.is_underwater()),
                      {glm::mod(eye.x_m, ripple_cycle_m), glm::mod(eye.z_m, ripple_cycle_m), 0, 0}};
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer_.id());
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}

}  // namespace fellwalk
