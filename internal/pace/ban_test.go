package pace

import (
	"errors"
	"path/filepath"
	"testing"
	"time"
)

func TestABanLastsADayAtItsOwnAddressEvenAfterAReboot(t *testing.T) {
	for _, c := range []struct {
		age     time.Duration
		address string
		banned  bool
	}{
		{23 * time.Hour, "papers.test", true},
		{25 * time.Hour, "papers.test", false},
		{time.Minute, "mirror.test", false},
	} {
		p := NewPacer(filepath.Join(t.TempDir(), "pace.lock"), 0)
		if _, locked, err := p.lock.try(); !locked {
			t.Fatal(err)
		}
		ban := map[string]time.Time{"papers.test": time.Now().Add(-c.age)}
		if err := p.lock.save(state{Stamp: uptime() + time.Hour, Bans: ban}); err != nil {
			t.Fatal(err)
		}
		p.lock.release()

		turn, err := p.await(t.Context(), caller{host: "the host", address: c.address})
		if err == nil {
			err = turn.end(nil)
		}
		if e, failed := errors.AsType[*Error](err); c.banned != (failed && e.Kind == Banned) || !c.banned && err != nil {
			t.Errorf("after %s, %s gives %v", c.age, c.address, err)
		}
	}
}
