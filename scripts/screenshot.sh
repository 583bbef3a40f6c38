#!/usr/bin/env bash
# Makes docs/screenshot.svg and docs/reading.svg from the demo. Needs Go and tmux, and no network.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

width=120 height=28
work=$(mktemp -d)
# A server of its own, so that the user's sessions and settings play no part.
term() { tmux -u -S "$work/tmux" -f /dev/null "$@"; }
trap 'term kill-server 2>/dev/null || true; rm -rf "$work"' EXIT

wait_for() {
  for _ in {1..100}; do
    [[ $(term capture-pane -p) == *"$1"* ]] && return
    sleep 0.1
  done
  echo "the screen never showed \"$1\":" >&2
  term capture-pane -p >&2
  return 1
}

shoot() {
  term capture-pane -e -p | go run ./scripts/svgshot -width "$width" >"$work/$1"
  mv "$work/$1" "docs/$1"
}

go build -o "$work/papersift" .
term new-session -d -x "$width" -y "$height" \
  env -u NO_COLOR -u TMUX TERM=xterm-256color COLORTERM=truecolor PAPERSIFT_HOME="$work" PAPERSIFT_THEME=dark \
  "$work/papersift" --demo browse "rlhf calibration"

wait_for " hits"
term send-keys s
wait_for "Kept"
term send-keys x
wait_for "Dismissed"
term send-keys j
wait_for "4 of "
shoot screenshot.svg

term send-keys / 2403.90012 Enter
wait_for "1 of 1"
term send-keys w
wait_for "T outline"
term send-keys T method Enter
wait_for "2 Method ·"
shoot reading.svg
