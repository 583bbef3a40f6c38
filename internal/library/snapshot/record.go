package snapshot

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
)

// record has the fields of both shapes: arXiv's snapshot, and papers as papersift prints them.
type record struct {
	ID            json.RawMessage
	Version       json.RawMessage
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
	if err := json.Unmarshal(bytes.TrimSuffix(line, []byte(",")), &r); err != nil {
		return arxiv.Paper{}, errors.New("it is not a paper's record in JSON: " + err.Error())
	}
	id, err := arxiv.ParseID(strings.Trim(strings.ReplaceAll(string(r.ID), `\/`, "/"), `"`))
	if err != nil {
		return arxiv.Paper{}, err
	}
	version := 0
	if text := strings.TrimSuffix(strings.Trim(string(r.Version), `"v`), ".0"); text != "" && text != "null" {
		version, err = strconv.Atoi(text)
		if err != nil {
			return arxiv.Paper{}, fmt.Errorf("its version %.30q is not a whole number", text)
		}
	}
	id.Version = max(id.Version, version, len(r.Versions))
	p := arxiv.Paper{
		ID:         id,
		Title:      r.Title,
		Abstract:   r.Abstract,
		Authors:    r.Authors.list,
		Categories: append(r.Categories.list, strings.Fields(r.Categories.text)...),
		Comment:    cmp.Or(r.Comment, r.Comments),
		JournalRef: cmp.Or(r.JournalRef, r.JournalDash),
		DOIs:       append(r.DOIs, r.DOI),
	}
	if n := len(r.Versions); n > 0 {
		r.Published = r.Versions[0].Created
		r.Updated = r.Versions[n-1].Created
	}
	p.Published, err = parseTime(r.Published)
	if err == nil {
		p.Updated, err = parseTime(r.Updated)
	}
	if err != nil {
		return p, err
	}
	for _, name := range r.AuthorsParsed { // family, given, suffix, affiliations
		name = append(name, "", "", "")
		if r.Authors.list == nil {
			p.Authors = append(p.Authors, tex.Bare(name[1]+" "+name[0]+" "+name[2]))
		}
	}
	if p.Authors == nil {
		p.Authors = names.Split(r.Authors.text)
	}
	p = p.Cleaned()
	if p.Title == "" {
		return p, errors.New("it has no title")
	}
	return p, nil
}

var timeLayouts = []string{
	"Mon, 2 Jan 2006 15:04:05 MST", time.DateOnly, time.RFC3339, "2006-01-02T15:04:05", time.DateTime, "2006-01-02 15:04:05Z07:00", "2006/01/02",
}

func parseTime(text string) (time.Time, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return time.Time{}, nil
	}
	for _, layout := range timeLayouts {
		if at, err := time.Parse(layout, text); err == nil {
			return at.UTC(), nil
		}
	}
	return time.Time{}, fmt.Errorf("its date %.40q cannot be read; write it as 2024-01-31", text)
}
