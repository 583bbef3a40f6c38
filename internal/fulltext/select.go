package fulltext

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/fault"
)

// Args say which part of a paper is wanted.
type Args struct {
	ID       string `json:"id"`
	Section  string `json:"section,omitempty"`
	Find     string `json:"find,omitempty"`
	Limit    *int   `json:"limit,omitempty"`     // of passages found
	MaxChars int    `json:"max_chars,omitempty"` // of a segment; 0 for no limit
	Segment  int    `json:"segment,omitempty"`   // from 1
	Whole    bool   `json:"-"`                   // with no section or question, all passages and not none
}

// Limits on a selection.
const (
	DefaultFound = 5
	maxFound     = 50
	leastSegment = 200
)

// Selection is a part of a text.
type Selection struct {
	*Text
	Selected          []Passage
	Segment, Segments int
	Asked             Args
}

// Select reads a paper, and picks the passages that args ask for.
func (r *Reader) Select(ctx context.Context, args Args) (Selection, error) {
	limit := *cmp.Or(args.Limit, new(DefaultFound))
	switch {
	case limit < 1 || limit > maxFound:
		return Selection{}, fault.Inputf("limit is %d, and must be from 1 to %d", limit, maxFound)
	case args.MaxChars < 0 || args.MaxChars > 0 && args.MaxChars < leastSegment || args.Segment < 0:
		return Selection{}, fault.Inputf("max_chars must be at least %d, and segment at least 1", leastSegment)
	}
	p, err := r.Record(ctx, args.ID)
	if err != nil {
		return Selection{}, err
	}
	text, err := r.Read(ctx, p)
	if err != nil {
		return Selection{}, err
	}
	s := Selection{Text: text, Asked: args}
	wantsReferences := document.IsReferencesTitle(args.Section)
	within := *text
	if args.Section != "" {
		section, err := text.Section(args.Section)
		if err != nil && !wantsReferences {
			return s, err
		}
		within.Passages = text.Passages[section.First:section.End]
	}
	if wantsReferences {
		within.Passages = text.referencePassages()
	}
	switch {
	case strings.TrimSpace(args.Find) != "":
		s.Selected = within.Find(args.Find, limit)
	case args.Section != "" || args.Whole:
		s.Selected = within.Passages
	}
	return s, s.cut(args.MaxChars, max(args.Segment, 1))
}

func (t *Text) referencePassages() (passages []Passage) {
	for _, r := range t.References {
		passages = append(passages, Passage{Section: "References", Text: r.String(), Kind: Item})
	}
	return passages
}

// String is the entry as a line of a list, with its id also where only a link gave that.
func (r Reference) String() string {
	text := r.Text
	if id, _ := arxiv.ParseID(r.ID); r.ID != "" && !strings.Contains(text, id.Base) {
		text += " arXiv:" + r.ID
	}
	if r.Label == "" {
		return text
	}
	return "[" + r.Label + "] " + text
}

// cut keeps one segment. A passage is split only if it is too long for a segment by itself.
func (s *Selection) cut(maxChars, wanted int) error {
	s.Segment, s.Segments = wanted, 1
	var kept []Passage
	room, section := maxChars, ""
	for _, p := range s.Selected {
		for _, part := range partsOf(p, maxChars) {
			size := utf8.RuneCountInString(part) + len("> \n")*(strings.Count(part, "\n")+1)
			if p.Section != section {
				size += len(p.Section) + len("> Section: \n\n")
			}
			if maxChars > 0 && size > room && room < maxChars {
				s.Segments++
				room = maxChars
			}
			room, section = room-size, p.Section
			if s.Segments == wanted {
				kept = append(kept, Passage{p.Section, strings.TrimSpace(part), p.Kind})
			}
		}
	}
	s.Selected = kept
	if wanted > s.Segments {
		return fault.Inputf("there is no segment %d; the last is %d", wanted, s.Segments)
	}
	return nil
}

func partsOf(p Passage, maxChars int) (parts []string) {
	if maxChars == 0 || utf8.RuneCountInString(p.Text) <= maxChars {
		return []string{p.Text}
	}
	for line := range strings.Lines(p.Text) {
		if last := len(parts) - 1; last >= 0 && len(parts[last])+len(line) < maxChars*3/4 {
			parts[last] += line
		} else {
			parts = append(parts, arxiv.Segments(line, maxChars)...)
		}
	}
	return parts
}

// Download saves a version's PDF in a folder, and names the file and any copy kept of another there.
func (r *Reader) Download(ctx context.Context, p arxiv.Paper, folder string) (path, backup string, err error) {
	if err := os.MkdirAll(cmp.Or(folder, "."), 0o700); err != nil {
		return "", "", fault.Inputf("cannot make the folder for the PDF: %w; choose another name", err)
	}
	data, err := r.PDF(ctx, p.ID)
	if err != nil {
		return "", "", err
	}
	path = filepath.Join(folder, fmt.Sprint(strings.ReplaceAll(p.ID.String(), "/", "_"), ".pdf"))
	backup, err = r.config.Saver().Write(ctx, path, data)
	return path, backup, err
}
