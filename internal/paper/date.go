package paper

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// PartialDate is as much of a date as is known. The other parts are 0.
type PartialDate struct{ Year, Month, Day int }

// A part may end in ".0", as some programs write whole numbers in JSON.
var dateShape = lazyregexp.New(`(?:^|\D)(\d{4})(?:\.0)?(?:[-/ ](0?[1-9]|1[0-2])(?:\.0)?\b(?:[-/ ](0?[1-9]|[12]\d|3[01])(?:\D|$))?)?`)

// ParseDate reads a date that starts with its year, or else finds the year.
func ParseDate(text string) (d PartialDate) {
	if m := dateShape.FindStringSubmatch(text); m != nil {
		d.Year, _ = strconv.Atoi(m[1])
		d.Month, _ = strconv.Atoi(m[2])
		d.Day, _ = strconv.Atoi(m[3])
	}
	return d
}

// SubmittedOn returns the date of a paper's first version. If the record lacks it, the id gives the month.
func SubmittedOn(p arxiv.Paper) PartialDate {
	switch t := p.Submitted().UTC(); {
	case t.IsZero():
		return PartialDate{}
	case p.Published.IsZero():
		return PartialDate{Year: t.Year(), Month: int(t.Month())}
	default:
		return PartialDate{t.Year(), int(t.Month()), t.Day()}
	}
}

// Parts returns the year, the month and the day, up to the first that is unknown.
func (d PartialDate) Parts() []int {
	parts := []int{d.Year, d.Month, d.Day, 0}
	return parts[:slices.Index(parts, 0)]
}

// String returns a date such as "2017-06-12", "2017-06" or "2017", or "".
func (d PartialDate) String() string {
	var parts []string
	for _, n := range d.Parts() {
		parts = append(parts, fmt.Sprintf("%02d", n))
	}
	return strings.Join(parts, "-")
}
