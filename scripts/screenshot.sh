#!/usr/bin/env bash
# Makes the pictures in docs from the demo. Needs Go and tmux, and no network.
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
  "$work/papersift" --demo

wait_for "This is the demo"
term send-keys C-p "new project" Enter
wait_for "What do you want to find out?"
term send-keys "Does RLHF hurt calibration?" Enter
wait_for "A short name"
term send-keys Enter
wait_for " suggested"
for kept in 1 2 3; do
  term send-keys s
  wait_for "kept $kept of $kept"
done
shoot screenshot.svg

term send-keys 1 2403.90012 Enter
wait_for "1 of 1"
term send-keys Enter
wait_for "T outline"
term send-keys H
wait_for "enter highlight"
term send-keys j Enter
wait_for "Highlighted"
term send-keys l
wait_for "s keep it"
shoot reading.svg
term send-keys Escape
wait_for "T outline"

cat >"$work/answer.md" <<'TEXT'
Stopping the draft early makes inference 26 times faster on code [1], and leaves the output distribution unchanged [1].
A router that tracks cached prefixes raises the hit rate to 81% [2]. With a fifth of the KV cache, perplexity barely rises [3].
Reward models are overconfident [4], as a recent survey confirms [5].

[1] https://arxiv.org/abs/2301.90020
[2] Zaborivnyk et al. "Sharing Prefixes Across a Fleet of Inference Servers". arXiv:2406.90023
[3] https://arxiv.org/abs/2309.90010
[4] Quennell et al. "Reward Models Are Overconfident". arXiv:2311.90007
[5] "A Survey of Calibrated Rewards". arXiv:2402.90999
TEXT
term send-keys Escape
wait_for "1 of 1"
term send-keys 4 i "$work/answer.md" Enter
wait_for "1 wrong"
term send-keys g j
wait_for "Closest in"
shoot verifying.svg
