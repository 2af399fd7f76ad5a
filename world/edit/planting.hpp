// What the edits of objects do. Each has been checked already.
#pragma once

#include "world/edit/canvas.hpp"
#include "world/edit/object_edits.hpp"

namespace fellwalk {

Result<> apply(Canvas& canvas, const PlaceObject& edit);
Result<> apply(Canvas& canvas, const TurnObject& edit);
Result<> apply(Canvas& canvas, const ScatterObjects& edit);
Result<> apply(Canvas& canvas, const RemoveObjects& edit);

}  // namespace fellwalk
