//go:build unix && !linux

package arxiv

import "golang.org/x/sys/unix"

const uptimeClock = unix.CLOCK_MONOTONIC
