package pace

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"
)

func TestABusyHostIsTriedAFewTimes(t *testing.T) {
	for refusals, passes := range map[int32]bool{3: true, 4: false} {
		var requests atomic.Int32
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if requests.Add(1) <= refusals {
				w.WriteHeader(http.StatusTooManyRequests)
			}
		}))
		defer server.Close()
		host := NewHost(Policy{Timeout: time.Minute, BusyPause: time.Millisecond}, NewPacer("", 0), nil)
		fetch := func() error {
			return host.Fetch(t.Context(), Request{URL: server.URL}, func([]byte) error { return nil })
		}
		err := fetch()
		if e, failed := errors.AsType[*Error](err); passes != (err == nil) || failed && e.Kind != Throttled || requests.Load() != 4 {
			t.Errorf("%d refusals: got %v after %d requests", refusals, err, requests.Load())
		}
		if err := fetch(); err != nil {
			t.Errorf("%d refusals shut the host: %v", refusals, err)
		}
	}
}

func TestAPatientCallerBacksOffAndThenGivesUp(t *testing.T) {
	for _, kind := range []Kind{Throttled, Timeout} {
		host := NewHost(Policy{}, NewPacer("", 3*time.Second), nil)
		c := caller{patient: true}
		var waited time.Duration
		for attempt, repeats := 1, true; repeats; attempt++ {
			before, _, _ := host.pacer.lock.try()
			err := (&turn{pacer: host.pacer, caller: c, before: before}).end(&Error{Kind: kind, outage: kind == Timeout})
			if repeats = host.mayRepeat(c, err, attempt); repeats {
				waited += err.(*Error).RetryAfter
			}
		}
		if want := (30 + 60 + 120 + 240 + 480) * time.Second; waited != want {
			t.Errorf("%s: it would wait %s, want %s", kind, waited, want)
		}
	}
}
