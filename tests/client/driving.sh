# shellcheck shell=bash
# For the scripts that drive real windows. They run in a scratch folder, and the player in hand has the log $log and
# the data folder $saves.
scratch=$(mktemp -d)
export XDG_CONFIG_HOME=$scratch XDG_CACHE_HOME=$scratch XDG_DATA_HOME=$scratch
log=game.log saves=$scratch/fellwalk
cd "$scratch" || exit
trap 'jobs -rp | xargs -r kill || true; wait; rm -rf "$scratch"' EXIT

# await WHAT COMMAND...: repeats the command until it succeeds.
await() {
    local deadline=$((SECONDS + ${PATIENCE_S:-120}))
    while ((SECONDS < deadline)); do
        if "${@:2}"; then
            echo "ok: $1"
            return
        fi
        sleep 0.1
    done
    echo "FAILED: $1 (last seen at ${x:-},${y:-},${z:-}, heading ${heading:-})" >&2
    tail ./*.log >&2
    exit 1
}

# find_window PROCESS: sets window.
# shellcheck disable=SC2034
find_window() { window=$(xdotool search --onlyvisible --pid "$1"); }

holds() { awk "BEGIN { exit !($1) }"; }

# F10 saves a bug report, which tells where the player is and what they see. This sets report, x, y, z and heading.
look() {
    rm -rf "$saves/bug-reports"
    local saved
    saved=$(grep -c bug-reports "$log" || true)
    xdotool key F10
    for _ in {1..20}; do
        (($(grep -c bug-reports "$log") > saved)) && break
        sleep 0.1
    done
    report=$(grep -o "$saves/bug-reports/.*" "$log" | tail -n 1 || true)
    [[ -s $report/script.toml ]] || return 1
    read -r x z y heading < <(awk -F '[][=, ]+' '/^at /{ print $2, $3 } /^(eye|heading) /{ print $2 }' "$report/script.toml" | xargs)
}

state() { look && awk -v x="$x" -v y="$y" -v z="$z" -v heading="$heading" "BEGIN { exit !($1) }"; }
hold() { xdotool keydown "$2" && await "$1" state "$3" && xdotool keyup "$2"; }

# colour_at PICTURE X Y
colour_at() { gdallocationinfo -valonly "$@" | head -n 3 | xargs; }

# on_screen X Y: the colour there, with all that is drawn over the land.
on_screen() {
    ffmpeg -v error -f x11grab -draw_mouse 0 -video_size 1x1 -i "$DISPLAY+$1,$2" -frames:v 1 -f rawvideo -pix_fmt rgb24 - | od -An -tu1 | xargs
}
