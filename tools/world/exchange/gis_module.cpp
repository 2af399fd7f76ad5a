#include "tools/world/exchange/gis_module.hpp"

#include <dlfcn.h>

namespace fellwalk {

Result<const GisModule*> load_gis_module() {
    // It lies in ../lib, seen from this program, and stays loaded.
    void* module = dlopen(FELLWALK_GDAL_MODULE, RTLD_LAZY);
    void* functions = module != nullptr ? dlsym(module, "fellwalk_gis_module") : nullptr;
    if (functions == nullptr) return fail("cannot load GDAL: {}", dlerror());
    return static_cast<const GisModule*>(functions);
}

}  // namespace fellwalk
