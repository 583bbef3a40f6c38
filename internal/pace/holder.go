package pace

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/papersift/papersift/internal/progress"
)

const (
	// slack is how long past its deadline a request may take to give up its turn.
	slack = 3 * time.Second
	// leastPatience keeps a caller with a short timeout from giving up on a sound request.
	leastPatience = 30 * time.Second
)

// holderWatch follows the request that has the lock, for a caller behind it. It
// counts polls and not time, so that suspending this process causes no false timeout.
type holderWatch struct {
	stamp         time.Duration // tells one holder from the next
	held, overdue time.Duration
}

// observe is called once for each poll. It returns an error when the caller should wait no longer.
func (w *holderWatch) observe(ctx context.Context, s state, c caller, interval time.Duration) error {
	if err := s.outageSharedWith(c); err != nil {
		return err
	}
	if s.Stamp != w.stamp {
		*w = holderWatch{stamp: s.Stamp}
	}
	if w.held == 0 {
		progress.Waiting(ctx, progress.Wait{Expected: interval})
	}
	w.held += lockPoll
	if s.Running && s.Deadline > 0 && uptime() > s.Deadline {
		w.overdue += lockPoll
	}
	switch patience := max(c.timeout, leastPatience); {
	case w.overdue > slack:
		return errorf(Timeout, "%s has kept its turn at %s past its time limit, so it is probably suspended; resume or end it", s.holder(), c.host)
	case w.held > patience+slack:
		return errorf(Timeout, "%s has held the pacing lock for %s; let it finish, or resume or end it if it is suspended", s.holder(), patience)
	case w.held == progress.Noticeable && s.Process == os.Getpid():
		progress.Waiting(ctx, progress.Wait{For: c.host + " to answer an earlier request"})
	case w.held == progress.Noticeable:
		progress.Waiting(ctx, progress.Wait{For: s.holder() + " to finish its request and release the pacing lock"})
	}
	return nil
}

func (s state) holder() string {
	switch s.Process {
	case 0:
		return "another papersift process"
	case os.Getpid():
		return "an earlier request"
	}
	return fmt.Sprintf("another papersift (process %d)", s.Process)
}
