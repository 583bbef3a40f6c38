package config

import (
	"os"
	"path/filepath"
	"testing"
)

func TestHomesShareOnlyArxivsOwnPace(t *testing.T) {
	user := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, user)
	}
	c := Default()
	first, second := filepath.Join(t.TempDir(), "pace.lock"), filepath.Join(t.TempDir(), "pace.lock")
	for address, shared := range map[string]bool{c.APIURL: true, c.PaperURL: true, "http://127.0.0.1:1/api": false, "https://notarxiv.org": false} {
		if got := c.SharedLock(address, first) == c.SharedLock(address, second); got != shared {
			t.Errorf("%s: shared is %t", address, got)
		}
	}

	shared := c.SharedLock(c.APIURL, first)
	if os.Remove(shared) != nil || os.Mkdir(shared, 0o700) != nil {
		t.Fatal("cannot spoil the shared lock")
	}
	if got := c.SharedLock(c.APIURL, first); got != first {
		t.Errorf("with no usable shared lock: got %s", got)
	}
}
