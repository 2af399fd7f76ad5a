#include "client/app/play.hpp"

#include "client/app/front_end.hpp"
#include "world/base/clock.hpp"
#include "world/base/files.hpp"

namespace fellwalk {

Played play(const PlayOptions& options) {
    FrontEnd front_end(options);
    const double seconds = options.seconds.value_or(std::numeric_limits<double>::infinity());
    Result<> status = front_end.start();
    const double start_s = now_s();
    for (double frame_start_s = start_s, elapsed_s = 0;
         status && !front_end.has_quit() && frame_start_s - start_s < seconds;) {
        status = front_end.run_frame(elapsed_s);
        std::this_thread::sleep_for(
            std::chrono::duration<double>(frame_start_s + front_end.frame_interval_s() - now_s()));
        elapsed_s = now_s() - frame_start_s;
        frame_start_s += elapsed_s;
    }
    return {front_end.leave(), status};
}

Result<Image> draw_complete_view(Game& game, Overlays& overlays, double timeout_s) {
    const bool was_repeatable = std::exchange(game.repeatable, true);
    const Result<> complete = game.wait_for_view(timeout_s);
    game.repeatable = was_repeatable;
    if (!complete) return fail(complete);
    overlays.apply(game);
    Frame frame = game.frame(0);
    frame.settle = true;
    game.frames.set_last(game.draw(frame));
    Gui::set_mouse_enabled(false);
    game.gui().lay_out([&] { overlays.show(game, 0); });
    game.gui().draw([&] { overlays.show(game, 0); });
    return game.picture();
}

Result<> save_picture(const Image& picture, const std::filesystem::path& file) {
    return write_file(file, encode_png(picture, Alpha::dropped));
}

}  // namespace fellwalk
