package pace

import (
	"fmt"
	"time"

	"github.com/papersift/papersift/internal/text/words"
)

// Kind is a way in which a host fails to answer. The values are written to the lock file.
type Kind string

// The kinds.
const (
	Throttled   Kind = "throttled"
	Timeout     Kind = "timeout"
	Unreachable Kind = "unreachable"
	BadStatus   Kind = "status"
	TooLarge    Kind = "too large"
	Banned      Kind = "banned"
)

// Error means that a host gave no usable answer. Its message is fit to show a person.
type Error struct {
	Kind       Kind
	Message    string
	RetryAfter time.Duration // what remains of the cooldown, with Throttled or Timeout

	transient bool // the same request may succeed if sent again
	outage    bool // another request to the service would fare no better
	unsent    bool // the request never left the machine
}

func (e *Error) Error() string { return e.Message }

func errorf(kind Kind, format string, args ...any) *Error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

func cooldownError(cause Kind, host string, left time.Duration) *Error {
	e := errorf(Throttled, "%s is throttling requests; try again in %s", host, roundedUp(left))
	if cause == Timeout {
		e = errorf(Timeout, "%s did not answer the last request in time, and may be throttling; try again in %s", host, roundedUp(left))
	}
	e.RetryAfter = left
	return e
}

func bannedError(address string, left time.Duration, lockFile string) *Error {
	remedy := "start papersift again"
	if lockFile != "" {
		remedy = "delete " + lockFile
	}
	hours := words.Count(int((left+time.Hour-1)/time.Hour), "hour")
	return errorf(Banned, "%s refused a request (HTTP 403), and asking again counts as abuse, so papersift stays away for %s; "+
		"ask its help desk or, if a proxy was the cause, %s", address, hours, remedy)
}

func roundedUp(d time.Duration) time.Duration { return (d + time.Second - 1).Truncate(time.Second) }
