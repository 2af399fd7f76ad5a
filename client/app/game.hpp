// A session, and the window that shows it. Play, screenshots and fly-throughs each drive it in their own way.
#pragma once

#include "client/app/crowd.hpp"
#include "client/app/graphics_settings.hpp"
#include "client/app/gui.hpp"
#include "client/app/look.hpp"
#include "client/app/metrics.hpp"
#include "client/app/third_person.hpp"
#include "client/session/session.hpp"
#include "client/session/venue.hpp"
#include "renderer/renderer.hpp"

namespace fellwalk {

struct GameOptions {
    VenueOptions venue;
    WindowOptions window;
    CacheSettings cache = CacheSettings::of_user();
    std::optional<Destination> start;
    std::optional<Look> look;        // The default faces the world's best view.
    std::optional<Quality> quality;  // The default is low on a software renderer, and otherwise medium.
    std::vector<std::pair<std::string, double>> settings;  // Over the quality's.
    std::optional<TerrainForm> terrain;                    // The default is the world's.
};

class Game {
public:
    // In a window of its own.
    static Result<std::unique_ptr<Game>> start(const GameOptions& options);

    // The same in two steps, for a window that outlasts the game. Between them, only the session may be used.
    Game(Venue venue, const GameOptions& options);
    Result<> show_on(std::shared_ptr<Display> display, const GameOptions& options);

    // Advances the session. Returns how many ticks of `input` were run.
    Result<int> update(double elapsed_s, WalkInput input = {});

    // Updates, with no time passing, until `done` holds. Fails with `what` if that takes too long.
    Result<> wait_until(const std::function<bool()>& done, double timeout_s, std::string_view what,
                        WalkInput input = {});
    Result<> wait_for_view(double timeout_s, WalkInput input = {});

    // There is land to draw.
    bool is_ready() const { return session_.first_playable().has_value(); }

    Camera camera() const;
    Frame frame(double elapsed_s) const;

    // Draws the land into the back buffer, or an empty sky before there is any.
    FrameStats draw(const Frame& frame) { return draw(frame, settings.render); }
    FrameStats draw(const Frame& frame, const RenderSettings& render);

    // The back buffer.
    Image picture() const;

    // Rebuilds the renderer if a shader has been saved. After an error the old one stays.
    void reload_changed_shaders();
    const std::string& shader_error() const { return shader_error_; }

    // Every setting but the hour and the field of view.
    void set_quality(Quality quality);
    void apply_settings(std::span<const std::pair<std::string, double>> values);

    // Both of those, by the options.
    void configure(const GameOptions& options);

    Venue& venue() { return venue_; }
    Session& session() { return session_; }
    const Session& session() const { return session_; }
    Window& window() { return *display_->window; }
    Gui& gui() { return display_->gui; }
    const Renderer& renderer() const { return *renderer_; }

    GraphicsSettings settings;
    Look look;
    DebugView debug;
    std::optional<Camera> frozen_camera;
    std::optional<Viewer> free_camera;  // In place of the player's eye.
    bool repeatable = false;            // Hold only the view's own tiles, so that equal views give equal pictures.
    bool third_person = false;
    FrameLog frames;

private:
    void follow_figures(double elapsed_s, bool flies);
    Scenery scenery() const { return {session_.outdoors(), session_.assets()}; }

    Venue venue_;
    Session session_;
    bool has_look_;
    std::optional<Destination> unchecked_start_;
    std::optional<TerrainForm> terrain_;
    std::shared_ptr<Display> display_;
    uint64_t scenery_revision_ = 0;
    double animation_s_ = 0;
    Crowd crowd_;
    ThirdPerson boom_;
    std::optional<Renderer> renderer_;
    std::filesystem::file_time_type shaders_saved_;
    std::string shader_error_;
};

}  // namespace fellwalk
