package snapshot

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/names"
)

// record has the fields of both shapes: arXiv's snapshot, and papers as papersift prints them.
type record struct {
	ID            json.RawMessage
	Version       int
	Title         string
	Abstract      string
	Authors       textOrList
	AuthorsParsed [][]string `json:"authors_parsed"`
	Categories    textOrList
	Versions      []struct{ Created string }
	Published     string
	Updated       string
	Comment       string
	Comments      string
	JournalRef    string `json:"journal_ref"`
	JournalDash   string `json:"journal-ref"`
	DOI           string
	DOIs          []string
}

type textOrList struct {
	text string
	list []string
}

func (t *textOrList) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, &t.list)
	}
	return json.Unmarshal(data, &t.text)
}

func parse(line []byte) (arxiv.Paper, error) {
	var r record
	if err := json.Unmarshal(line, &r); err != nil {
		return arxiv.Paper{}, errors.New("it is not a paper's record in JSON: " + err.Error())
	}
	id, err := arxiv.ParseID(strings.Trim(strings.ReplaceAll(string(r.ID), `\/`, "/"), `"`))
	if err != nil {
		return arxiv.Paper{}, err
	}
	id.Version = max(id.Version, r.Version, len(r.Versions))
	p := arxiv.Paper{
		ID: id, Title: r.Title, Abstract: r.Abstract, Authors: r.Authors.list,
		Categories: append(r.Categories.list, strings.Fields(r.Categories.text)...),
		Published:  parseTime(r.Published), Updated: parseTime(r.Updated),
		Comment: cmp.Or(r.Comment, r.Comments), JournalRef: cmp.Or(r.JournalRef, r.JournalDash), DOIs: append(r.DOIs, r.DOI),
	}
	if n := len(r.Versions); n > 0 {
		p.Published, p.Updated = parseTime(r.Versions[0].Created), parseTime(r.Versions[n-1].Created)
	}
	for _, name := range r.AuthorsParsed { // family, given, suffix, affiliations
		if name = append(name, "", ""); r.Authors.list == nil {
			p.Authors = append(p.Authors, name[1]+" "+name[0])
		}
	}
	if p.Authors == nil {
		p.Authors = names.Split(r.Authors.text)
	}
	if p = p.Cleaned(); p.Title == "" {
		return p, errors.New("it has no title")
	}
	return p, nil
}

func parseTime(text string) time.Time {
	for _, layout := range []string{time.RFC3339, "Mon, 2 Jan 2006 15:04:05 MST", time.DateOnly} {
		if at, err := time.Parse(layout, text); err == nil {
			return at.UTC()
		}
	}
	return time.Time{}
}
