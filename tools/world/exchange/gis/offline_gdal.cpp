// Files can name other files, and GDAL would fetch those from anywhere. Each of its ways out is closed here.

#include <cpl_http.h>
#include <cpl_vsi.h>

#ifdef __linux__
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include <mutex>

#include "tools/world/exchange/gis/parts.hpp"

namespace fellwalk {
namespace {

void drop_remote_drivers() {
    constexpr std::array<std::string_view, 13> remote{"DAAS",     "EEDAI",         "HTTP",   "NGW",    "OGCAPI",
                                                      "PLMOSAIC", "PLSCENES",      "STACIT", "STACTA", "WCS",
                                                      "WMS",      "PostGISRaster", "WMTS"};
    GDALDriverManager& manager = *GetGDALDriverManager();
    for (int index = manager.GetDriverCount() - 1; index >= 0; --index) {
        GDALDriver* driver = manager.GetDriver(index);
        const bool is_raster = driver->GetMetadataItem(GDAL_DCAP_RASTER) != nullptr;
        if (is_raster && std::ranges::count(remote, driver->GetDescription()) == 0) continue;
        manager.DeregisterDriver(driver);
        GDALDestroyDriver(driver);
    }
}

// Every virtual file system but these becomes an empty one.
void empty_remote_file_systems() {
    constexpr std::array<std::string_view, 6> local{"/vsigzip/",    "/vsimem/", "/vsisparse/",
                                                    "/vsisubfile/", "/vsitar/", "/vsizip/"};
    // GDAL keeps these pointers.
    static CPLStringList prefixes(VSIGetFileSystemsPrefixes());
    prefixes.AddString("/vsicurl?");
    static VSIFilesystemPluginCallbacksStruct nothing{};
    nothing.stat = [](void*, const char*, VSIStatBufL*, int) { return -1; };
    nothing.open = [](void*, const char*, const char*) -> void* { return nullptr; };
    for (int index = 0; index < prefixes.size(); ++index) {
        if (std::ranges::count(local, prefixes[index]) == 0) VSIInstallPluginHandler(prefixes[index], &nothing);
    }
}

CPLHTTPResult* refuse_request(const char*, CSLConstList, GDALProgressFunc, void*, CPLHTTPFetchWriteFunc, void*, void*) {
    auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
    result->nStatus = 1;
    result->pszErrBuf = CPLStrdup("only local files are read");
    return result;
}

// Libraries under GDAL, such as netCDF's, have clients of their own. The kernel stops those, for this thread and the
// threads that it starts.
void forbid_sockets() {
#ifdef __linux__
    std::array<sock_filter, 4> rules{{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 1),
                                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
                                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
    const sock_fprog filter{rules.size(), rules.data()};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
#endif
}

}  // namespace

void start_gdal_offline() {
    static std::once_flag once;
    std::call_once(once, [] {
        forbid_sockets();
        CPLSetErrorHandler(CPLQuietErrorHandler);
        CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE");  // Or a cut JPEG would end in grey.
        CPLSetConfigOption("GDAL_VRT_ENABLE_PYTHON", "NO");
        CPLSetConfigOption("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
        GDALSetCacheMax64(128 << 20);  // A row of a file's tiles, so that each is decoded once.
        GDALAllRegister();
        drop_remote_drivers();
        empty_remote_file_systems();
        CPLHTTPSetFetchCallback(refuse_request, nullptr);
        OSRSetPROJEnableNetwork(0);
    });
    CPLErrorReset();
}

}  // namespace fellwalk
