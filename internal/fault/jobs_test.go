package fault

import (
	"fmt"
	"strings"
	"testing"
)

func TestAJobsPanicReachesWhoeverWaits(t *testing.T) {
	jobs := OnEveryCore()
	jobs.Go(Recovering(func() error { panic("the kettle is dry") }))
	if err := jobs.Wait(); !strings.Contains(fmt.Sprint(err), "the kettle is dry") {
		t.Errorf("got %v", err)
	}
}
