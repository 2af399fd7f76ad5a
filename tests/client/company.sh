#!/usr/bin/env bash
# Two players in real windows, on one loopback server, through the menus. Run it under Xvfb, with the folder of the
# programs.
set -euo pipefail
PATH=$(realpath "$1"):$PATH
# shellcheck source=tests/client/driving.sh
source "$(dirname "$0")/driving.sh"
declare -A windows processes

# as PLAYER: their files, and their window if it is open.
as() {
    export XDG_CONFIG_HOME=$scratch/$1/config XDG_DATA_HOME=$scratch/$1/data
    player=$1 log=$1.log saves=$XDG_DATA_HOME/fellwalk settings=$XDG_CONFIG_HOME/fellwalk/settings.toml
    [[ -z ${windows[$1]:-} ]] || xdotool windowfocus --sync "${windows[$1]}"
}

# launch X ARGUMENT...
launch() {
    fellwalk --size 480x320 --set grass_m=0 --verbose "${@:2}" 2>"$log" &
    processes[$player]=$!
    await "$player has a window" find_window $!
    windows[$player]=$window
    xdotool windowmove "${windows[$player]}" "$1" 0 windowfocus --sync "${windows[$player]}"
    await "$player stands on land" look
}

# Once a bug report is saved, the game has seen the keys before it.
keys() { xdotool key "$@" && await "$player presses $*" look; }
enter() { xdotool type -- "$1" && xdotool key Return; }
logged() { (($(grep -cF -- "$2" "$1.log") >= ${3:-1})); }
has_setting() { grep -qxF -- "$1" "$settings"; }
# click X Y: in the window of the player in hand.
click() {
    xdotool mousemove --window "${windows[$player]}" "$1" "$2"
    await "$player points" look
    xdotool mousedown 1
    await "$player presses the button" look
    xdotool mouseup 1
    await "$player lets go" look
}

as ada
mkdir -p "$(dirname "$settings")"
printf 'frame_cap = 20\r\nquality = [' | tee damaged.toml >"$settings"
fellwalk-world create w.fell --generator diamond-square --size 512 --max-height 8
FELLWALK_PASSWORD='bog myrtle' launch 0 w.fell --host --listen 127.0.0.1:0 --name Ada --quality low
await "damaged settings are reported" logged ada 'settings.toml:2: '
address=$(awk '/Friends can join at/ { print $NF }' ada.log)

as bo
printf 'ncols 3\nnrows 3\nxllcorner 500000\nyllcorner 0\ncellsize 30\n5 6 7\n6 9 7\n5 6 8\n' >knoll.asc
launch 500 knoll.asc
await "terrain is imported, and the first launch measures a quality" grep -q '^quality' "$settings"
[[ -s $saves/knoll.fell ]]

keys Escape Down Down Down Return
xdotool type "$address"
xdotool key Down
enter 'Bo %s'
await "the server asks for its password" logged bo password
enter 'bog myrtl'
await "a wrong password is refused, and the game goes on" logged bo password 2
enter e
await "the right one is let in" logged ada 'Bo %s joined'
await "the server is remembered" has_setting "address = \"$address\""

await "bo arrives" look
keys Return
enter 'hi ##all %n {}'
await "chat arrives as it was typed" logged ada '<Bo %s> hi ##all %n {}'

keys m
click 300 120
enter Crag
await "a click on the map sets a marker" grep -rqs '"Crag"' "$saves/markers"
keys m

keys Escape Up Up Return Return i
await "a key is bound in the menu" has_setting 'forward = "I"'
keys Escape Escape
walk() { xdotool keyup i keydown i && state "$1"; }
await "and it walks" walk "(x - $x) ^ 2 + (z - $z) ^ 2 > 1"
xdotool keyup i
keys F12
await "F12 saves a screenshot" logged bo "$saves/screenshots/"

as ada
keys v Tab Down Return Down Return
await "an editor kicks a player, whose game goes on" logged bo kicked
as bo
xdotool key Down Down Down Return Down Down Down Return
await "the recent server asks for its password again" logged bo password 3
enter 'bog myrtle'
await "a kicked player may come back" logged ada 'Bo %s joined' 2

as ada
keys Down Return Down Down Return
await "an editor bans a player" logged bo banned
xdotool key ctrl+q
wait "${processes[ada]}"
cmp damaged.toml "$settings"
as bo
xdotool key ctrl+q
wait "${processes[bo]}"
if grep -rl myrtle .; then exit 1; fi
echo "ok: both quit, the damaged settings are as they were, and no file holds the password"
