#pragma once

#include "world/edit/canvas.hpp"
#include "world/edit/edits.hpp"

namespace fellwalk {

// Puts painted pixels into the world. A pixel of a coarse image changes the finer land that it stands for, except
// that cover changes only at its own level and above.
Result<> apply(Canvas& canvas, const ImageEdit& edit);

}  // namespace fellwalk
