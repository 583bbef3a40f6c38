package config_test

import (
	"testing"
	"time"

	"github.com/papersift/papersift/internal/config"
)

func TestOnlyLoopbackMayBeAskedFaster(t *testing.T) {
	for _, c := range []struct {
		address string
		asked   int
		want    time.Duration
	}{
		{config.DefaultPaperURL, 3000, 15 * time.Second},
		{config.DefaultPaperURL, 0, 15 * time.Second},
		{config.DefaultPaperURL, 20_000, 20 * time.Second},
		{"https://localhost.example.org", 0, 15 * time.Second},
		{"http://127.0.0.1:8000", 3000, 15 * time.Second},
		{"http://127.0.0.1:8000", 40, 40 * time.Millisecond},
	} {
		if got := (config.Config{IntervalMS: c.asked}).IntervalAt(c.address, 15*time.Second); got != c.want {
			t.Errorf("%s at %d ms: got %s, want %s", c.address, c.asked, got, c.want)
		}
	}
}
