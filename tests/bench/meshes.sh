#!/usr/bin/env bash
# Plays the same run as height images and as baked meshes, each with an empty cache, from a server that has made and
# baked the land already.
# Usage: tests/bench/meshes.sh BIN-FOLDER [LINK]. The default LINK is rtt=100,rate=10000.
set -euo pipefail
bin=${1:?Usage: $0 BIN-FOLDER [LINK]}
link=${2:-rtt=100,rate=10000}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch

# Frames are timed while the view loads too, so the walk is long enough to outnumber those.
cat >"$scratch/run.toml" <<TOML
mode = "timing"
size = "1280x720"
link = "$link"
step = [{ do = "wait" }, { do = "walk", seconds = 30, turn = 360 }]
TOML

"$bin/fellwalk-world" create "$scratch/w.fell" >&2
for form in images mesh; do
    for run in warm-up timed; do
        XDG_CACHE_HOME=$scratch/cache-$form-$run "$bin/fellwalk" "$scratch/w.fell" --headless --terrain $form \
            --script "$scratch/run.toml" --out "$scratch/out" --stats "$scratch/$form.json" >&2
    done
done

python3 - "$scratch/images.json" "$scratch/mesh.json" <<'PYTHON'
import json, sys
runs = [json.load(open(file)) for file in sys.argv[1:]]
print(f"{'':22}{'images':>14}{'mesh':>14}")
for name in ("bytes_to_playable", "seconds_to_playable", "bytes_to_complete", "seconds_to_complete", "triangles",
             "frame_ms_p50", "frame_ms_p99"):
    print(f"{name:22}" + "".join(f"{run[name]:14,.{2 if 'seconds' in name or '_ms' in name else 0}f}" for run in runs))
PYTHON
