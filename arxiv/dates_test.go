package arxiv_test

import (
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
)

func TestParseDate(t *testing.T) {
	t.Parallel()
	now := time.Date(2026, 3, 31, 15, 0, 0, 0, time.UTC)
	for _, c := range []struct{ text, first, last string }{
		{"2024", "2024-01-01", "2024-12-31"},
		{"2024-02", "2024-02-01", "2024-02-29"},
		{"March 2024", "2024-03-01", "2024-03-31"},
		{"2024/03/05", "2024-03-05", "2024-03-05"},
		{"20240305", "2024-03-05", "2024-03-05"},
		{"5 March 2024", "2024-03-05", "2024-03-05"},
		{"Mar 5, 2024", "2024-03-05", "2024-03-05"},
		{"25.03.2024", "2024-03-25", "2024-03-25"},
		{"03/25/2024", "2024-03-25", "2024-03-25"},
		{"4/4/2024", "2024-04-04", "2024-04-04"},
		{" Today ", "2026-03-31", "2026-03-31"},
		{"yesterday", "2026-03-30", "2026-03-30"},
		{"7d", "2026-03-24", "2026-03-24"},
		{"2 weeks ago", "2026-03-17", "2026-03-17"},
		{"1m", "2026-02-28", "2026-02-28"},
		{"1y", "2025-03-31", "2025-03-31"},
	} {
		first, last, err := arxiv.ParseDate(c.text, now)
		if err != nil || first.Format(time.DateTime) != c.first+" 00:00:00" || last.Format(time.DateTime) != c.last+" 23:59:59" {
			t.Errorf("ParseDate(%q) = %v, %v, %v; want all of %s to %s", c.text, first, last, err, c.first, c.last)
		}
	}
	_, _, err := arxiv.ParseDate("03/05/2024", now)
	wantError(t, err, arxiv.CodeBadQuery, "ambiguous: write 2024-03-05 or 2024-05-03")
	for _, text := range []string{"", "soon", "2024-02-30", "2024-13", "24", "0001", "9999y", "*", "0001-01-01T00:00:00Z"} {
		_, _, err := arxiv.ParseDate(text, now)
		wantError(t, err, arxiv.CodeBadQuery, "is not a date")
	}
}

func TestNextAnnouncement(t *testing.T) {
	t.Parallel()
	if _, err := time.LoadLocation("America/New_York"); err != nil {
		t.Skip("needs time zone data")
	}
	for after, want := range map[string]string{
		"2026-01-13 15:00:00": "2026-01-14 01:00:00", // winter
		"2026-03-10 15:00:00": "2026-03-11 00:00:00", // summer
		"2026-03-11 00:00:00": "2026-03-12 00:00:00", // on the stroke
		"2026-03-06 12:00:00": "2026-03-09 00:00:00", // a weekend on which the clocks change
	} {
		at, _ := time.Parse(time.DateTime, after)
		if got := arxiv.NextAnnouncement(at).UTC().Format(time.DateTime); got != want {
			t.Errorf("after %s: got %s, want %s", after, got, want)
		}
	}
}
