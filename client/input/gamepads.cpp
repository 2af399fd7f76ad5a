#include "client/input/gamepads.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>

namespace fellwalk {

// Where this fails, the keyboard and the mouse still work.
Gamepads::Gamepads() : has_started_(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) {}

Gamepads::~Gamepads() {
    for (SDL_GameController* pad : open_) SDL_GameControllerClose(pad);
    if (has_started_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Gamepads::handle(const SDL_Event& event) {
    // `which` is a place in SDL's list when a pad comes, and the pad's own number when it goes.
    if (event.type == SDL_CONTROLLERDEVICEADDED) {
        if (SDL_GameController* pad = SDL_GameControllerOpen(event.cdevice.which)) open_.push_back(pad);
    } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameController* pad = SDL_GameControllerFromInstanceID(event.cdevice.which);
        for (size_t opened = std::erase(open_, pad); opened > 0; --opened) SDL_GameControllerClose(pad);
        is_in_use_ = false;
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN ||
               (event.type == SDL_CONTROLLERAXISMOTION && std::abs(share_of(event.caxis)) > 0.5)) {
        is_in_use_ = true;
    } else if (event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN) {
        is_in_use_ = false;
    }
}

}  // namespace fellwalk
