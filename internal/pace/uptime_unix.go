//go:build unix

package pace

import (
	"time"

	"golang.org/x/sys/unix"
)

// uptime reads a clock that all processes share and that nobody can set.
func uptime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(uptimeClock, &now) // fails only for an unknown clock
	return time.Duration(now.Nano())
}
