package pace

import (
	"cmp"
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
		s.Stamp = now
		s.Cooldown = 0
		s.Pause = min(t.pause, longestPause)
	}
	s.Failures = s.recentFailures(now)
	switch {
	case err == nil:
		s.Strikes = 0
		delete(s.Failures, t.caller.service)
	case failed && e.Kind == Throttled:
		s.Cause, s.Cooldown = Throttled, t.cooldown(Throttled, e.RetryAfter)
		s.Strikes++
		e = cooldownError(Throttled, t.caller.host, s.Cooldown)
		e.transient = t.caller.sitsOut(s.Cooldown)
		err = e
	case failed && e.Kind == Timeout && e.outage:
		// A host may stall before it throttles. The cooldown also fails the callers that are queued.
		s.Cause, s.Cooldown = Timeout, t.cooldown(Timeout, 0)
		s.Strikes++
		e.RetryAfter = s.Cooldown
		e.transient = t.caller.patient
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

// cooldown takes the host's own figure at its word once, or each time in a
// harvest, where it is ordinary flow control. Otherwise the length doubles.
func (t *turn) cooldown(cause Kind, retryAfter time.Duration) time.Duration {
	c, strikes := t.caller, t.before.Strikes
	retryAfter = min(retryAfter, longestCooldown)
	first := firstCooldown
	switch {
	case c.busyPause > 0 && cause == Throttled:
		return cmp.Or(retryAfter, c.busyPause)
	case retryAfter > 0 && (strikes == 0 || c.patient):
		return retryAfter
	case c.patient:
		// This is firstCooldown at arXiv's pace, and less only for a local server.
		first = min(max(10*t.pacer.interval, time.Second), firstCooldown)
	}
	return max(retryAfter, first<<min(strikes, maxDoublings))
}
