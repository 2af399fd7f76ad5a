// The SDL window and its OpenGL 3.3 context. Destroy everything that holds GL objects first.
#pragma once

#include <filesystem>
#include <memory>

#include "world/base/result.hpp"

struct SDL_Window;

namespace fellwalk {

struct Size {
    static constexpr int least = 16, greatest = 8'192;

    int width = 1280, height = 720;

    // From "1280x720".
    static Result<Size> parse(std::string_view text);
};

struct WindowOptions {
    Size size;
    bool headless = false;      // Draws with no display.
    bool needs_display = true;  // Or else it is headless where there is none.
    bool vsync = true;
    bool debug = false;  // Sends the driver's warnings and errors to the log, and counts the errors.
};

class Window {
public:
    static Result<std::unique_ptr<Window>> open(const WindowOptions& options);

    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    SDL_Window* handle() const { return window_; }
    void* context() const { return context_; }

    // In pixels, which on a high-density display are more than the window's units.
    Size drawable_size() const;

    // In the window's units, as the mouse is.
    Size size() const;

    // Minimised, or not shown at all.
    bool is_hidden() const;

    void set_fullscreen(bool fullscreen) const;
    static void set_vsync(bool vsync);

    void present() const;

    std::string gl_renderer() const;
    bool draws_in_software() const;
    int gl_error_count() const { return gl_error_count_; }

private:
    Window() = default;

    void log_driver_messages();

    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;
    int gl_error_count_ = 0;
};

std::filesystem::path program_folder();

// Holds `shaders`, `assets` and `fonts`.
std::filesystem::path data_folder();

}  // namespace fellwalk
