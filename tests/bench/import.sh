#!/usr/bin/env bash
# Times an import beside gdal_translate's Deflate cloud-optimised GeoTIFF, with overviews, of the same source.
# Usage: tests/bench/import.sh FELLWALK-WORLD [SIDE | FILE]. A SIDE (default 4097) makes a float32 source of generated land.
set -euo pipefail
tool=${1:?Usage: $0 FELLWALK-WORLD [SIDE | FILE]}
source=${2:-4097}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch

if [[ ! -f $source ]]; then
    "$tool" create "$scratch/land.fell" --generator diamond-square >&2
    "$tool" export "$scratch/land.fell" "$scratch/land.tif" --area "0,0,$((source - 1)),$((source - 1))" >&2
    source=$scratch/land.tif
fi

# Runs a command that writes the file named first, and prints a row of the table.
measure() {
    python3 - "$@" <<'PYTHON'
import os, resource, subprocess, sys, time
output, command = sys.argv[1], sys.argv[2:]
started = time.monotonic()
subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
wall, used = time.monotonic() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"{os.path.basename(command[0]):16}{wall:8.2f}{used.ru_utime + used.ru_stime:8.2f}"
      f"{used.ru_maxrss * 1024 / 1e6:9.0f}{os.path.getsize(output) / 1e6:9.1f}")
PYTHON
}

printf '%-16s%8s%8s%9s%9s\n' "" "wall s" "CPU s" "peak MB" "file MB"
measure "$scratch/w.fell" "$tool" import "$scratch/w.fell" "$source"
measure "$scratch/cog.tif" gdal_translate -q -of COG -co COMPRESS=DEFLATE "$source" "$scratch/cog.tif"
