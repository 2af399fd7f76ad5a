// The pictures and models that an outdoors description names, decoded.
#pragma once

#include <map>
#include <memory>
#include <variant>

#include "world/base/hash.hpp"
#include "world/models/model.hpp"

namespace fellwalk {

// An Error is an asset that came and could not be decoded. A placeholder shows for it.
using Asset = std::variant<Error, Image, Model>;

// One that is absent has not arrived yet.
using Assets = std::map<Hash, std::shared_ptr<const Asset>>;

}  // namespace fellwalk
