#include "client/app/window.hpp"

#include <SDL.h>
#include <glad/gl.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "world/base/text.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace fellwalk {
namespace {

// Asking SDL would make the Wayland library print complaints of its own.
bool may_have_display() {
#ifdef __linux__
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"},
                               [](const char* name) { return SDL_getenv(name) != nullptr; });
#else
    return true;
#endif
}

// A software renderer allocates and frees megabytes in every frame. Left to itself, glibc hands them back to the
// system each time, and the next frame pays for the page faults.
void keep_freed_memory() {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

}  // namespace

Result<Size> Size::parse(std::string_view text) {
    std::string pair = lower_case(text);
    std::ranges::replace(pair, 'x', ',');
    const Result<std::vector<double>> sides = parse_numbers(pair, "W,H");
    const auto fits = [](double side) { return side >= least && side <= greatest && side == std::floor(side); };
    if (!sides || !std::ranges::all_of(*sides, fits))
        return fail("\"{}\" is not a size such as 1280x720, with sides from {} to {}", text, least, greatest);
    return Size{int(sides->front()), int(sides->back())};
}

Result<std::unique_ptr<Window>> Window::open(const WindowOptions& options) {
    keep_freed_memory();
    if (options.headless || !may_have_display())
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    std::unique_ptr<Window> window(new Window);
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail("cannot start video: {}", SDL_GetError());
    // With no display, SDL quietly picks its offscreen driver, and the game would run unseen.
    if (!options.headless && options.needs_display && std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen") {
        return fail("there is no display to open a window on; --headless draws without one");
    }

    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, options.debug ? SDL_GL_CONTEXT_DEBUG_FLAG : 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 8);
    window->window_ =
        SDL_CreateWindow("Fellwalk", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, options.size.width,
                         options.size.height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->window_ != nullptr) window->context_ = SDL_GL_CreateContext(window->window_);
    if (window->context_ == nullptr) return fail("OpenGL 3.3 is needed, and this system has none: {}", SDL_GetError());
    if (gladLoadGL(reinterpret_cast<GLADloadfunc>(SDL_GL_GetProcAddress)) < GLAD_MAKE_VERSION(3, 3)) {
        return fail("OpenGL 3.3 is needed, and this system's is older");
    }

    set_vsync(options.vsync);
    if (options.debug && GLAD_GL_KHR_debug != 0) window->log_driver_messages();
    return window;
}

Window::~Window() {
    if (context_ != nullptr) SDL_GL_DeleteContext(context_);
    if (window_ != nullptr) SDL_DestroyWindow(window_);
    SDL_Quit();
}

void Window::log_driver_messages() {
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(
        [](GLenum, GLenum type, GLuint, GLenum severity, GLsizei, const GLchar* message, const void* count) {
            if (type == GL_DEBUG_TYPE_ERROR) ++*static_cast<int*>(const_cast<void*>(count));
            if (severity != GL_DEBUG_SEVERITY_NOTIFICATION) spdlog::warn("OpenGL: {}", message);
        },
        &gl_error_count_);
}

Size Window::drawable_size() const {
    Size size;
    SDL_GL_GetDrawableSize(window_, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

Size Window::size() const {
    Size size;
    SDL_GetWindowSize(window_, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

bool Window::is_hidden() const {
    return (SDL_GetWindowFlags(window_) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
}

void Window::set_fullscreen(bool fullscreen) const {
    SDL_SetWindowFullscreen(window_, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

// Adaptive sync lets a late frame through at once. Not every driver has it.
void Window::set_vsync(bool vsync) {
    if (SDL_GL_SetSwapInterval(vsync ? -1 : 0) != 0) SDL_GL_SetSwapInterval(vsync ? 1 : 0);
}

void Window::present() const {
    SDL_GL_SwapWindow(window_);
}

std::string Window::gl_renderer() const {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

bool Window::draws_in_software() const {
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "Basic Render"},
                               [&](const char* name) { return gl_renderer().find(name) != std::string::npos; });
}

std::filesystem::path program_folder() {
    const std::unique_ptr<char, decltype(&SDL_free)> folder(SDL_GetBasePath(), SDL_free);
    return folder ? folder.get() : ".";
}

std::filesystem::path data_folder() {
    return (program_folder() / "../share/fellwalk").lexically_normal();
}

}  // namespace fellwalk
