package pace

import (
	"errors"
	"time"

	"golang.org/x/time/rate"
)

const (
	// failureLife is how long a failure is kept for the callers that were queued behind it.
	failureLife  = time.Hour
	banLife      = 24 * time.Hour
	longestPause = time.Minute
)

// turn is the right to make one request.
type turn struct {
	pacer       *Pacer
	caller      caller
	before      state
	start       time.Time
	reservation *rate.Reservation
	pause       time.Duration // that the answer asked for, without throttling
}

// end tells the other callers how the request went, and gives up the turn. It
// returns err with what the shared state adds: the cooldown, and whether to retry.
func (t *turn) end(err error) error {
	s, now := t.before, uptime()
	e, failed := errors.AsType[*Error](err)
	if failed && e.unsent {
		t.reservation.CancelAt(t.start)
	} else {
		s.stamp = now
		s.cooldown = 0
		s.Requested = false
		s.Pause = min(t.pause, longestPause)
	}
	s.Failures = s.recentFailures(now)
	switch {
	case err == nil:
		s.strikes = 0
		delete(s.Failures, t.caller.service)
	case failed && e.Kind == Throttled:
		err = s.coolDown(t.caller, e.RetryAfter)
	case failed && e.Kind == Banned:
		s.Bans = map[string]time.Time{t.caller.address: time.Now()}
	case failed && e.outage:
		// The second failure in a row stands for this caller's retry, whoever had the first.
		repeated := s.Failures[t.caller.service].At > t.caller.queued
		e.transient = e.transient && !repeated
		s.Failures[t.caller.service] = failure{At: now, Kind: e.Kind, Message: e.Message, Outage: !e.transient}
	}
	// If this fails the file still says "running", which errs on the slow side.
	_ = t.pacer.lock.save(s)
	t.pacer.lock.release()
	return err
}

// recentFailures returns a copy, since waiting callers read the old map.
func (s state) recentFailures(now time.Duration) map[string]failure {
	recent := map[string]failure{}
	for service, f := range s.Failures {
		if now-f.At < failureLife {
			recent[service] = f
		}
	}
	return recent
}

// coolDown takes the host's own figure at its word once, or each time in a
// harvest, where it is ordinary flow control. Otherwise the cooldown doubles.
func (s *state) coolDown(c caller, retryAfter time.Duration) *Error {
	s.cooldown = min(retryAfter, longestCooldown)
	s.Requested = retryAfter > 0
	believed := s.Requested && (s.strikes == 0 || c.patient)
	if !believed {
		s.cooldown = max(s.cooldown, firstCooldown<<min(s.strikes, maxDoublings))
	}
	s.strikes++
	e := throttledError(c.host, s.cooldown)
	e.transient = c.sitsOut(s.cooldown, s.Requested)
	return e
}
