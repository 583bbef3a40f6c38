package arxiv

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Interval is the least time between two requests that arXiv's terms allow.
const Interval = 3 * time.Second

const (
	briefCooldown   = 5 * time.Second // waited out; a longer one fails at once
	firstCooldown   = 30 * time.Second
	longestCooldown = 24 * time.Hour
	lockPoll        = 10 * time.Millisecond
	lockPatience    = 3 * time.Minute
)

// Pacer lets one request run at a time, with an interval between the end of
// one and the start of the next, and holds all of them back while arXiv throttles.
type Pacer struct {
	interval time.Duration
	limiter  *rate.Limiter
	file     *paceFile // nil when pacing this process only

	busy  sync.Mutex // held for the length of a request
	state paceState
}

// NewPacer returns a Pacer that shares its pace and cooldown with every other
// process that names the same lock file. With "" it paces only its own callers.
func NewPacer(lockFile string, interval time.Duration) *Pacer {
	p := &Pacer{interval: interval, limiter: rate.NewLimiter(rate.Every(interval), 1)}
	if lockFile != "" {
		p.file = newPaceFile(lockFile)
	}
	return p
}

type (
	waitKey       struct{}
	backgroundKey struct{}
)

// OnWait returns a context whose requests call report when they must wait for
// their turn, with the time they expect to wait.
func OnWait(ctx context.Context, report func(time.Duration)) context.Context {
	return context.WithValue(ctx, waitKey{}, report)
}

// InBackground returns a context whose requests let any other request, from
// any process, go first.
func InBackground(ctx context.Context) context.Context {
	return context.WithValue(ctx, backgroundKey{}, true)
}

// await blocks until it is the caller's turn. Nobody sleeps holding the lock,
// so a suspended process holds up no other. Order comes from a grace period:
// none for a caller that has lost a round, a short one for a newcomer, and a
// long one for background work.
func (p *Pacer) await(ctx context.Context) (*turn, error) {
	report, _ := ctx.Value(waitKey{}).(func(time.Duration))
	background := ctx.Value(backgroundKey{}) != nil
	grace := p.interval / 100
	if background {
		grace = p.interval / 10
	}
	for blocked := time.Duration(0); ctx.Err() == nil; {
		t, wait, err := p.try(grace)
		if t != nil || err != nil {
			return t, err
		}
		expected := wait
		if wait > 0 {
			blocked = 0
		} else {
			if blocked == 0 {
				expected = p.interval
			}
			if wait, blocked = lockPoll, blocked+lockPoll; blocked > lockPatience {
				return nil, errorf(CodeTimeout, "another request has held the pacing lock for %s; resume or end the suspended papersift", lockPatience)
			}
			if !background {
				grace = 0
			}
		}
		if report != nil && expected > 0 {
			report(expected)
		}
		select {
		case <-ctx.Done():
		case <-time.After(wait):
		}
	}
	return nil, ctx.Err()
}

// try returns a turn, or how long until one is due, or neither while another
// request runs.
func (p *Pacer) try(grace time.Duration) (t *turn, wait time.Duration, err error) {
	if !p.busy.TryLock() {
		return nil, 0, nil
	}
	if locked, err := p.file.lock(&p.state); !locked {
		p.busy.Unlock()
		return nil, 0, err
	}
	defer func() {
		if t == nil {
			p.unlock()
		}
	}()
	now := uptime()
	// A request still marked as running lost its process, we know not when. A
	// stamp from the future predates a reboot.
	if p.state.running || p.state.stamp > now {
		p.state.running, p.state.stamp = false, now
		if err := p.file.save(p.state); err != nil {
			return nil, 0, err
		}
	}
	elapsed := now - p.state.stamp
	if left := p.state.cooldown - elapsed; left > briefCooldown {
		return nil, 0, throttledError(left)
	}
	if wait := max(p.interval, p.state.cooldown) + grace - elapsed; wait > 0 && p.state.stamp > 0 {
		return nil, wait, nil
	}
	start := time.Now()
	reservation := p.limiter.ReserveN(start, 1)
	if wait := reservation.DelayFrom(start); wait > 0 {
		reservation.CancelAt(start)
		return nil, wait, nil
	}
	if err := p.file.save(paceState{stamp: now, running: true, strikes: p.state.strikes}); err != nil {
		return nil, 0, err
	}
	return &turn{pacer: p, start: start, reservation: reservation, sent: true}, 0, nil
}

func (p *Pacer) unlock() {
	p.file.unlock()
	p.busy.Unlock()
}

// turn is the right to make one request.
type turn struct {
	pacer       *Pacer
	start       time.Time
	reservation *rate.Reservation
	sent        bool
	cooldown    time.Duration
}

func (t *turn) succeeded() { t.pacer.state.strikes = 0 }

// unused gives the turn back: the request never left the machine.
func (t *turn) unused() { t.sent = false }

// throttled starts the cooldown and returns its length. The server's own figure
// is taken at its word once; after that the cooldown doubles, up to 8 minutes.
func (t *turn) throttled(retryAfter time.Duration) time.Duration {
	state := &t.pacer.state
	t.cooldown = min(retryAfter, longestCooldown)
	if retryAfter == 0 || state.strikes > 0 {
		t.cooldown = max(t.cooldown, firstCooldown<<min(state.strikes, 4))
	}
	state.strikes++
	return t.cooldown
}

func (t *turn) release() {
	p := t.pacer
	if t.sent {
		p.state.stamp, p.state.cooldown = uptime(), t.cooldown
	} else {
		t.reservation.CancelAt(t.start)
	}
	// If this fails the file still says "running", which errs on the slow side.
	_ = p.file.save(p.state)
	p.unlock()
}
