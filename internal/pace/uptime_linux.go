package pace

import "golang.org/x/sys/unix"

// Linux's monotonic clock stops during suspend, which would stretch a cooldown.
const uptimeClock = unix.CLOCK_BOOTTIME
