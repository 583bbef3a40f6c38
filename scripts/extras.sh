#!/bin/sh
# Writes the completions and the man pages that go into a release's archives.
set -eu
cd "$(dirname "$0")/.."
mkdir -p extras
for shell in bash zsh fish; do
  go run . completion "$shell" >"extras/papersift.$shell"
done
go run . completion powershell >extras/papersift.ps1
go run ./scripts/manpages extras
