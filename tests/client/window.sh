#!/usr/bin/env bash
# Drives the real window with keys and the mouse. Run it under Xvfb, with the folder of the programs.
set -euo pipefail
programs=$(realpath "$1")
# shellcheck source=tests/client/driving.sh
source "$(dirname "$0")/driving.sh"
# A copy, so that this test can save a shader without touching the source.
mkdir -p bin share/fellwalk
cp "$programs/fellwalk" bin
cp -rL "$programs/../share/fellwalk/"* share/fellwalk
export PATH=$scratch/bin:$programs:$PATH

pixel() { colour_at "$report/screenshot.png" "$@"; }
revision() { fellwalk-world info w.fell | awk '/^Revision/ { print $2 }'; }
revision_is() { holds "$(revision) $1"; }
height_underfoot() { fellwalk-world height w.fell --at "$x,$z"; }

fellwalk-world create w.fell --generator diamond-square --size 2048 --max-height 40
# Bare and level, so that nothing turns a walker aside.
fellwalk-world edit w.fell remove --at 1000,1000 --radius 250
fellwalk-world edit w.fell flatten --at 1000,1000 --radius 250
fellwalk-server w.fell --listen 127.0.0.1:0 >server.log 2>&1 &
server=$!
await "the server starts" grep -q Serving server.log
fellwalk --connect "$(awk '/Serving/ { print $NF }' server.log)" --quality low --size 640x400 --at 1000,1000 --look 90,-20 --stats stats.json 2>game.log &
game=$!
await "the window opens" find_window "$game"
xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
await "the player starts where they asked, and capture turns nothing" state 'x == 1000 && z == 1000 && heading == 90'

xdotool key F9
hold "W walks east" w 'x > 1002 && z == 1000'
hold "D steps south" d 'z > 1001'
hold "the left arrow turns" Left 'heading < 85 || heading > 95'
xdotool key F9
await "F9 saves a recording" grep -q 'Saved .*recordings' game.log
look
before=$heading
turn_by_mouse() { xdotool mousemove_relative 40 0 && state "heading != $before"; }
await "the mouse looks" turn_by_mouse
ground=$y
xdotool key f
hold "Space climbs in flight" space "y > $ground + 5"
xdotool key f
await "the player falls back to the ground" state "y == $ground"

fellwalk --headless --script fellwalk/recordings/*.toml --out replay
look
fellwalk --headless --script "$report/script.toml" --out revisit
await "the bug report returns to the same place" holds "$(awk -F '[:,]' '/"x_m"/ { print $2 }' revisit/report.json) == $x"

level=$(height_underfoot)
xdotool key e
paint() { xdotool mousemove 420 300 sleep 0.1 mousedown 1 sleep 0.3 mouseup 1 && revision_is '> 2'; }
await "the editor's brush raises the land" paint
await "the player rises with it" state "y > $ground"
# One press at a time, since one too many would undo the levelling too.
undo() {
    local last
    last=$(revision)
    xdotool key ctrl+z
    await "Ctrl+Z makes a revision" revision_is "> $last"
    [[ $(height_underfoot) == "$level" ]]
}
await "Ctrl+Z undoes the stroke" undo
await "the player comes down with it" state "y == $ground"
xdotool key e

xdotool windowsize --sync "$window" 1000 700
corners_are_drawn() {
    look && grep -q '1000x700' "$report/script.toml" || return 1
    for corner in '0 0' '999 0' '0 699' '999 699'; do
        # shellcheck disable=SC2086 # The corner is two arguments.
        [[ $(pixel $corner) != '0 0 0' ]] || return 1
    done
}
await "all four corners are drawn after a resize" corners_are_drawn

shader=share/fellwalk/shaders/terrain.frag
sed -i 's/^void main() {/&\n    oops;/' "$shader"
await "a broken shader is reported with its line" grep -q "terrain.frag:$(grep -n oops "$shader" | cut -d: -f1): " game.log
await "the old shader still draws" corners_are_drawn
sed -i 's/oops;/colour = vec4(1, 0, 1, 1); return;/' "$shader"
land_is_magenta() { look && [[ $(pixel 5 600) == '255 0 255' ]]; }
await "a saved shader is reloaded" land_is_magenta
shows_only_land() { [[ $(on_screen 500 313) == '255 0 255' ]]; }
await "nothing covers the middle of the land" shows_only_land

kill "$server"
shows_a_message() { [[ $(on_screen 500 313) != '255 0 255' ]]; }
await "a dropped connection is shown" shows_a_message

xdotool key ctrl+q
wait "$game"
await "--stats is written on exit" grep -q '"correction_m"' stats.json
