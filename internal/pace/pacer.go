package pace

import (
	"context"
	"os"
	"time"

	"golang.org/x/time/rate"

	"github.com/papersift/papersift/internal/progress"
)

const (
	briefCooldown   = 5 * time.Second  // anyone sits this out
	patientCooldown = 10 * time.Minute // a patient caller sits this out
	firstCooldown   = 30 * time.Second
	maxDoublings    = 4 // of firstCooldown
	longestCooldown = 24 * time.Hour

	lockPoll      = 10 * time.Millisecond
	queuePatience = 10 * time.Minute // for a turn in a queue that moves
)

// Pacer lets one request run at a time, with an interval between the end of one
// and the start of the next, and holds all of them back while the host throttles.
type Pacer struct {
	interval time.Duration
	limiter  *rate.Limiter // keeps this process's pace even if the lock file is deleted
	lock     lock
	lockFile string
}

// NewPacer returns a Pacer that shares its pace with every process that names
// the same lock file. With "" it paces only its own callers.
func NewPacer(lockFile string, interval time.Duration) *Pacer {
	p := &Pacer{interval: interval, limiter: rate.NewLimiter(rate.Every(interval), 1), lock: &memoryLock{}, lockFile: lockFile}
	if lockFile != "" {
		p.lock = newFileLock(lockFile)
	}
	return p
}

// Interval is the least time between two requests.
func (p *Pacer) Interval() time.Duration { return p.interval }

// await blocks until it is the caller's turn. Nobody sleeps holding the lock.
// Order comes from a grace period: none for a caller that has lost a round, a
// short one for a newcomer, and a long one for background work.
func (p *Pacer) await(ctx context.Context, c caller) (*turn, error) {
	grace := p.interval / 100
	if c.background {
		grace = p.interval / 10
	}
	defer progress.Waiting(ctx, progress.Wait{})
	var holder holderWatch
	for left := queuePatience + 2*p.interval; left > 0; {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		s, locked, err := p.lock.try()
		if err != nil {
			return nil, err
		}
		pause := lockPoll
		if locked {
			t, wait, err := p.take(s, c, grace)
			if t != nil || err != nil {
				return t, err
			}
			progress.Waiting(ctx, wait)
			holder, pause = holderWatch{}, wait.Expected
		} else {
			if err := holder.observe(ctx, s, c, p.interval); err != nil {
				return nil, err
			}
			if !c.background {
				grace = 0
			}
		}
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
		left -= min(pause, max(p.interval, lockPoll)) // a cooldown has a limit of its own
	}
	return nil, errorf(Timeout, "other requests have had every turn at %s for %s; ask for less at once", c.host, queuePatience)
}

// take is given the lock. It returns a turn, which then has the lock, or else
// releases it and says how long until one is due.
func (p *Pacer) take(s state, c caller, grace time.Duration) (t *turn, wait progress.Wait, err error) {
	defer func() {
		if t == nil {
			p.lock.release()
		}
	}()
	now := uptime()
	lostItsProcess := s.Running
	predatesReboot := s.Stamp > now
	if lostItsProcess || predatesReboot {
		s = state{Stamp: now, Cooldown: s.Cooldown, Cause: s.Cause, Strikes: s.Strikes, Bans: s.Bans}
		if err := p.lock.save(s); err != nil {
			return nil, wait, err
		}
	}
	if err := s.outageSharedWith(c); err != nil {
		return nil, wait, err
	}
	if err := s.banAt(c.address, p.lockFile); err != nil {
		return nil, wait, err
	}

	elapsed := now - s.Stamp
	if left := s.Cooldown - elapsed; left > briefCooldown {
		if !c.sitsOut(left) {
			return nil, wait, cooldownError(s.Cause, c.host, left)
		}
		wait.For = c.host + ", which asked for a pause of " + roundedUp(left).String()
		if s.Cause == Timeout {
			wait.For = c.host + ", which did not answer and is left alone for " + roundedUp(left).String()
		}
	}
	if s.Pause > max(p.interval, s.Cooldown) {
		wait.For = c.host + ", which asked for " + roundedUp(s.Pause).String() + " between requests"
	}
	wait.Expected = max(p.interval, s.Cooldown, s.Pause) + grace - elapsed
	if wait.Expected > 0 && s.Stamp > 0 {
		return nil, wait, nil
	}

	start := time.Now()
	reservation := p.limiter.ReserveN(start, 1)
	wait.Expected = reservation.DelayFrom(start)
	if wait.Expected > 0 {
		reservation.CancelAt(start)
		return nil, wait, nil
	}
	running := state{
		Stamp:    now,
		Strikes:  s.Strikes,
		Running:  true,
		Process:  os.Getpid(),
		Deadline: now + c.timeout,
		Failures: s.Failures,
		Bans:     s.Bans,
	}
	if err := p.lock.save(running); err != nil {
		return nil, wait, err
	}
	return &turn{pacer: p, caller: c, before: s, start: start, reservation: reservation}, wait, nil
}

func (c caller) sitsOut(cooldown time.Duration) bool {
	return cooldown <= briefCooldown || c.patient && cooldown <= patientCooldown
}

// outageSharedWith returns the outage that began while a caller was queued, if there is one.
func (s state) outageSharedWith(c caller) error {
	if f := s.Failures[c.service]; f.Outage && f.At > c.queued {
		return errorf(f.Kind, "%s", f.Message)
	}
	return nil
}

// BanIn returns the ban that a lock file records, or nil. It sends nothing and takes no turn.
func BanIn(lockFile string) error {
	s := newFileLock(lockFile).peek()
	for address := range s.Bans {
		return s.banAt(address, lockFile)
	}
	return nil
}
