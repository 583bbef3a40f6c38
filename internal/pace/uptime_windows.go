package pace

import (
	"time"

	"golang.org/x/sys/windows"
)

// uptime reads a clock that all processes share and that nobody can set.
func uptime() time.Duration { return windows.DurationSinceBoot() }
