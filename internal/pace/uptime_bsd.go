//go:build unix && !linux

package pace

import "golang.org/x/sys/unix"

const uptimeClock = unix.CLOCK_MONOTONIC
