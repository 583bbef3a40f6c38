package verify

import (
	"fmt"
	"strings"
	"testing"
)

func TestAJobsPanicReachesWhoeverWaits(t *testing.T) {
	w, done := newWorkers(1), false
	w.start(func() { panic("the kettle is dry") })
	w.start(func() { done = true })
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.HasPrefix(cause, "the kettle is dry") || !done {
			t.Errorf("recovered %q; the next job ran: %t", cause, done)
		}
	}()
	w.wait()
}
