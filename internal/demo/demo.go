// Package demo holds the invented papers of the demo. Their sequence numbers
// start at 90001, which arXiv has never reached, so none names a real paper.
//
// The files in papers/ list every version, a paper's in order. A recent paper has YYMM in its
// name and a date such as "2 days ago 14:05". Times are UTC.
package demo

import (
	"embed"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/papersift/papersift/arxiv"
)

//go:embed papers/*.yaml
var files embed.FS

// version is an item of those files.
type version struct {
	Name, Date  string
	arxiv.Paper `yaml:",inline"`
}

// Papers returns every version of every demo paper, a paper's oldest first.
// About twenty are dated on now's UTC day or the three before, never after now,
// and take the month of their id from that date.
func Papers(now time.Time) (papers []arxiv.Paper) {
	names, _ := fs.Glob(files, "papers/*")
	for _, name := range names {
		for _, v := range must(readVersions(name)) {
			v.Updated = must(parseDate(v.Date, now.UTC()))
			v.ID = must(arxiv.ParseID(strings.Replace(v.Name, "YYMM", v.Updated.Format("0601"), 1)))
			v.Published, v.PrimaryCategory = v.Updated, v.Categories[0]
			if v.ID.Version > 1 {
				v.Published = papers[len(papers)-1].Published
			}
			papers = append(papers, v.Paper)
		}
	}
	return papers
}

func readVersions(name string) (versions []version, err error) {
	decoder := yaml.NewDecoder(must(files.Open(name)))
	decoder.KnownFields(true)
	err = decoder.Decode(&versions)
	return versions, err
}

// must is for the files, which are compiled in and tested.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parseDate(text string, now time.Time) (time.Time, error) {
	const layout = "2006-01-02 15:04"
	ago, clock, relative := strings.Cut(text, " ago ")
	if !relative {
		return time.Parse(layout, text)
	}
	count, _, _ := strings.Cut(ago, " ")
	days, err := strconv.Atoi(count)
	if err != nil {
		return time.Time{}, err
	}
	date, err := time.Parse(layout, now.AddDate(0, 0, -days).Format(time.DateOnly)+" "+clock)
	if date.After(now) {
		date = now.Truncate(time.Minute)
	}
	return date, err
}
