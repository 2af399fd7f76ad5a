# shellcheck shell=bash
# Shared by the scripts beside it, which source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# install_packages PURPOSE...: installs whatever debian-packages.txt lists for these purposes and is missing.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian: scripts/debian-packages.txt lists what to install." >&2
        return
    fi
    local purpose packages package missing=()
    while read -r purpose packages; do
        [[ " $* " == *" $purpose "* ]] || continue
        for package in $packages; do
            dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
        done
    done <"$root/scripts/debian-packages.txt"
    ((${#missing[@]} > 0)) || return 0

    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    if ! { "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"; } >&2; then
        echo "Run this as root, and then try again:" >&2
        echo "    apt-get update && apt-get install --no-install-recommends ${missing[*]}" >&2
        exit 1
    fi
}

# configure PRESET [CMAKE_OPTION...]
configure() {
    (cd "$root" && cmake --preset "$@" --log-level=WARNING >/dev/null)
}

# build PRESET [TARGET...]
build() {
    cmake --build "$root/build/$1" --parallel "$(nproc)" --target "${@:2}" >&2
}
