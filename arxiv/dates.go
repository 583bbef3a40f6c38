package arxiv

import (
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

var (
	relativeDate = lazyregexp.New(`^(\d{1,4}) ?(d|days?|w|weeks?|m|mo|months?|y|years?)(?: ago)?$`)
	yearLast     = lazyregexp.New(`^(\d{1,2})-(\d{1,2})-(\d{4})$`)
)

// ParseDate reads a date as people type it (2024, 2024-03, 2024/03/05,
// 5 March 2024, 7d, today) and returns the first and last second of the period
// it names, in UTC. The error has CodeBadQuery.
func ParseDate(text string, now time.Time) (first, last time.Time, err error) {
	s := strings.ToLower(words.Clean(norm.NFKC.String(text)))
	if day, ok := relativeDay(s, now.UTC()); ok {
		s = day.Format(time.DateOnly)
	} else if at, err := time.Parse(time.RFC3339, strings.ToUpper(s)); err == nil && plausibleYear(at) {
		return at.UTC(), at.UTC(), nil
	}
	s = strings.Join(strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune("-/., –", r) }), "-")
	if m := yearLast.FindStringSubmatch(s); m != nil {
		dayFirst, _, okDay := parsePeriod(m[3] + "-" + m[2] + "-" + m[1])
		monthFirst, _, okMonth := parsePeriod(m[3] + "-" + m[1] + "-" + m[2])
		switch {
		case okDay && okMonth && !dayFirst.Equal(monthFirst):
			return first, last, Errorf(CodeBadQuery, "the date %q is ambiguous: write %s or %s",
				text, monthFirst.Format(time.DateOnly), dayFirst.Format(time.DateOnly))
		case okDay:
			s = dayFirst.Format(time.DateOnly)
		case okMonth:
			s = monthFirst.Format(time.DateOnly)
		}
	}
	first, last, ok := parsePeriod(s)
	if !ok || !plausibleYear(first) {
		return time.Time{}, time.Time{}, Errorf(CodeBadQuery,
			"%q is not a date: write 2024, 2024-03, 2024-03-05, or 7d for seven days ago", words.Shorten(text, 40))
	}
	return first, last, nil
}

func plausibleYear(at time.Time) bool { return at.Year() >= 1900 && at.Year() <= 2099 }

func relativeDay(s string, now time.Time) (time.Time, bool) {
	switch s {
	case "today":
		return now, true
	case "yesterday":
		return now.AddDate(0, 0, -1), true
	}
	m := relativeDate.FindStringSubmatch(s)
	if m == nil {
		return now, false
	}
	n, _ := strconv.Atoi(m[1])
	switch m[2][0] {
	case 'w':
		return now.AddDate(0, 0, -7*n), true
	case 'm':
		return monthsBefore(now, n), true
	case 'y':
		return monthsBefore(now, 12*n), true
	}
	return now.AddDate(0, 0, -n), true
}

// monthsBefore stops at the end of a shorter month, where AddDate runs on into the next.
func monthsBefore(now time.Time, months int) time.Time {
	then := now.AddDate(0, -months, 0)
	if then.Day() != now.Day() {
		return then.AddDate(0, 0, -then.Day())
	}
	return then
}

func parsePeriod(s string) (first, last time.Time, ok bool) {
	for _, period := range []struct {
		layouts             string
		years, months, days int
	}{
		{layouts: "2006", years: 1},
		{layouts: "2006-1 200601 1-2006 Jan-2006 January-2006", months: 1},
		{layouts: "2006-1-2 20060102 2-Jan-2006 2-January-2006 Jan-2-2006 January-2-2006", days: 1},
		{layouts: "200601021504 20060102150405"},
	} {
		for layout := range strings.FieldsSeq(period.layouts) {
			if first, err := time.Parse(layout, s); err == nil {
				end := first.AddDate(period.years, period.months, period.days)
				if end.After(first) {
					end = end.Add(-time.Second)
				}
				return first, end, true
			}
		}
	}
	return first, last, false
}

// eastern is arXiv's time zone. Without zone data it errs early, on summer time.
var eastern = sync.OnceValue(func() *time.Location {
	if zone, err := time.LoadLocation("America/New_York"); err == nil {
		return zone
	}
	return time.FixedZone("EDT", -4*60*60)
})

// NextAnnouncement is when search results can next change: 20:00 US Eastern,
// Sunday to Thursday. It does not know arXiv's holidays.
func NextAnnouncement(after time.Time) time.Time {
	year, month, day := after.In(eastern()).Date()
	for ; ; day++ {
		at := time.Date(year, month, day, 20, 0, 0, 0, eastern())
		if at.After(after) && at.Weekday() <= time.Thursday {
			return at
		}
	}
}
