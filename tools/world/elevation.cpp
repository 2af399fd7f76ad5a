#include "tools/world/elevation.hpp"

#include <dlfcn.h>

namespace fellwalk {

Result<const ElevationFormats*> load_elevation_formats() {
    // It lies in ../lib, seen from this program, and stays loaded.
    void* module = dlopen(FELLWALK_GDAL_MODULE, RTLD_LAZY);
    void* formats = module != nullptr ? dlsym(module, "fellwalk_elevation_formats") : nullptr;
    if (formats == nullptr) return fail("cannot load GDAL: {}", dlerror());
    return static_cast<const ElevationFormats*>(formats);
}

}  // namespace fellwalk
