// Package demo holds the invented papers of the demo. Their sequence numbers
// start at 90001, which arXiv has never reached, so none names a real paper.
//
// The files in papers/ hold one record for each version, with blank lines
// between records. A record is "key: value" lines, and an indented line
// continues the one before. A later version follows the earlier one and gives
// only what changed. A recent paper has YYMM in its id and a date such as
// "2 days ago 14:05". Times are UTC.
package demo

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
)

//go:embed papers/*.txt
var files embed.FS

// Papers returns every version of every demo paper, a paper's oldest first.
// About twenty are dated on now's UTC day or the three before, never after now,
// and take the month of their id from that date.
func Papers(now time.Time) []arxiv.Paper {
	papers, err := read(files, now.UTC())
	if err != nil {
		panic(err) // the files are compiled in, and tested
	}
	return papers
}

func read(folder fs.FS, now time.Time) ([]arxiv.Paper, error) {
	names, err := fs.Glob(folder, "papers/*.txt")
	if err != nil {
		return nil, err
	}
	var papers []arxiv.Paper
	for _, name := range names {
		text, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		var p arxiv.Paper
		for _, fields := range records(string(text)) {
			p, err = next(p, fields, now)
			if err != nil {
				return nil, fmt.Errorf("read %s: paper %s: %w", name, fields["id"], err)
			}
			papers = append(papers, p)
		}
	}
	return papers, nil
}

func records(text string) []map[string]string {
	var (
		all    []map[string]string
		fields map[string]string
		key    string
	)
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		switch {
		case content == "" || line[0] == '#':
			fields = nil
		case line[0] == ' ' && fields != nil:
			fields[key] += " " + content
		default:
			if fields == nil {
				fields = map[string]string{}
				all = append(all, fields)
			}
			name, value, _ := strings.Cut(content, ": ")
			key, fields[name] = name, value
		}
	}
	return all
}

// next builds the paper that fields describe, given the record before it.
func next(previous arxiv.Paper, fields map[string]string, now time.Time) (arxiv.Paper, error) {
	date, err := parseDate(fields["date"], now)
	if err != nil {
		return arxiv.Paper{}, err
	}
	id, err := arxiv.ParseID(strings.Replace(fields["id"], "YYMM", date.Format("0601"), 1))
	if err != nil {
		return arxiv.Paper{}, err
	}
	p := arxiv.Paper{Published: date}
	if id.Version != 1 {
		if previous.ID != (arxiv.ID{Base: id.Base, Version: id.Version - 1}) {
			return arxiv.Paper{}, fmt.Errorf("it follows %q, not its previous version", previous.ID)
		}
		p = previous
		p.Authors = slices.Clone(p.Authors)
		p.Categories = slices.Clone(p.Categories)
		p.DOIs = slices.Clone(p.DOIs)
	}
	p.ID, p.Updated = id, date
	for key, value := range fields {
		switch key {
		case "id", "date":
		case "title":
			p.Title = value
		case "authors":
			p.Authors = strings.Split(value, ", ")
		case "abstract":
			p.Abstract = value
		case "categories":
			p.Categories = strings.Fields(value)
			p.PrimaryCategory, _, _ = strings.Cut(value, " ")
		case "comment":
			p.Comment = value
		case "journal":
			p.JournalRef = value
		case "doi":
			p.DOIs = strings.Fields(value)
		default:
			return arxiv.Paper{}, fmt.Errorf("unknown key %q", key)
		}
	}
	return p, nil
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
