#!/usr/bin/env bash
# Measures one server under bots, on loopback: tools/bots/bench.sh [BIN_FOLDER [PLAYERS:spread|spot|rush ...]]
# Tick time is the loop's work in each 50 ms. Memory is the growth of the server's resident size, for each player.
set -euo pipefail

bin=$(realpath "${1:-build/release/bin}")
runs=("${@:2}")
[ ${#runs[@]} -gt 0 ] || runs=(100:spread 1000:spread 2000:spread 100:spot 1000:spot 2000:spot 1000:rush)
seconds=${BENCH_SECONDS:-8}

scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; wait; rm -rf "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch XDG_CACHE_HOME=$scratch XDG_DATA_HOME=$scratch
cd "$scratch"
"$bin/fellwalk-world" create w.fell >/dev/null

status_kb() { awk -v name="$1:" '$1 == name { print $2 }' "/proc/$server/status"; }
figure() { awk -v name="$1" '$1 == name { print $2 }' figures; }
row() { printf '%7s %7s %9s %7s %7s %9s %8s %8s %8s %8s %8s %9s\n' "$@"; }

measure() {
    local players=$1 manner=$2 options idle_kb peak_kb ticks
    case $manner in
        spread) options=() ;;
        spot) options=(--one-spot) ;;
        rush) options=(--one-spot --at-once) ;;
        *) echo "no such manner: $manner" >&2 && exit 2 ;;
    esac
    : >address
    "$bin/fellwalk-server" w.fell --listen 127.0.0.1:0 --allow-flight --report-load 1 >address 2>log &
    server=$!
    until grep -q key address; do kill -0 "$server" && sleep 0.1; done
    idle_kb=$(status_kb VmRSS)
    "$bin/fellwalk-bots" --connect "$(awk 'NR == 1 { print $NF }' address)" --players "$players" --seconds "$seconds" \
        "${options[@]}" >figures 2>errors || tail -n 1 errors >&2
    peak_kb=$(status_kb VmHWM)
    kill "$server" && wait "$server"
    server=
    # The last seconds in which everyone was present.
    ticks=$(awk -v players="$players" '$4 == "load:" && $5 == players { print $7, $11 }' log | tail -n $((seconds - 1)) |
        awk '{ sum += $1; if ($2 > worst) worst = $2 } END { printf "%.2f %.1f", NR ? sum / NR : 0, worst }')
    row "$players" "$manner" "$(figure connected)" "$(figure dropped)" "$(figure seconds_to_join)" \
        "$(figure snapshots_received_share)" "$(figure input_ack_p50_ms)" "$(figure input_ack_p99_ms)" \
        "$(figure snapshot_bytes_per_s_max)" "${ticks% *}" "${ticks#* }" $(((peak_kb - idle_kb) / players))
}

row players manner connected dropped join_s snapshots ack50_ms ack99_ms bytes/s tick_ms worst_ms KB/player
for run in "${runs[@]}"; do measure "${run%:*}" "${run#*:}"; done
