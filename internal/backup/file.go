package backup

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/store/replica"
	"github.com/papersift/papersift/internal/text/plainjson"
	"github.com/papersift/papersift/internal/text/words"
)

const (
	formatName = "papersift backup"
	// formatVersion need not rise for a new kind: a list that is unknown and not empty also marks a file as newer.
	formatVersion = 1
	// MaxBytes limits a file.
	MaxBytes = 1 << 30
)

// IsFile reports whether a file begins as a backup does.
func IsFile(path string) bool {
	head := disk.Head(path, 256)
	return bytes.Contains(head, []byte(`"format"`)) && bytes.Contains(head, []byte(`"`+formatName+`"`))
}

// line is an edit as a file has it.
type line struct {
	Subject  string          `json:"subject"`
	Part     string          `json:"part,omitempty"`
	Value    json.RawMessage `json:"value"`
	Time     time.Time       `json:"time"`
	ID       string          `json:"id"`
	Replaces []string        `json:"replaces,omitempty"`
}

// record is as much of arXiv's as a citation needs.
type record struct {
	ID         string    `json:"id"`
	Title      string    `json:"title"`
	Authors    []string  `json:"authors,omitempty"`
	Categories []string  `json:"categories,omitempty"`
	Published  time.Time `json:"published,omitzero"`
	Updated    time.Time `json:"updated,omitzero"`
	Comment    string    `json:"comment,omitempty"`
	JournalRef string    `json:"journal_ref,omitempty"`
	DOIs       []string  `json:"dois,omitempty"`
	Withdrawal string    `json:"withdrawal,omitempty"`
}

// encode writes a list for each kind, with an edit on each line. It holds only one of them in memory.
func (b *Backups) encode(ctx context.Context, to io.Writer) error {
	w := bufio.NewWriter(to)
	fmt.Fprintf(w, "{\n\"format\": %q,\n\"version\": %d,\n\"written\": %q", formatName, formatVersion, b.now().UTC().Format(time.RFC3339))
	err := b.store.ReadWork(ctx, func(work store.WorkReader) {
		for _, kind := range store.Kinds() {
			encodeList(w, kind, work.Edits(kind), func(e replica.Edit) any {
				return line{e.Subject, e.Part, json.RawMessage(e.Value), time.UnixMilli(e.TimeMS).UTC(), e.ID, e.Replaces}
			})
		}
		encodeList(w, "papers", work.Papers(), func(p arxiv.Paper) any {
			return record{p.ID.String(), p.Title, p.Authors, p.Categories, p.Published, p.Updated, p.Comment, p.JournalRef, p.DOIs, p.Abstract}
		})
	})
	w.WriteString("\n}\n")
	return cmp.Or(err, w.Flush())
}

func encodeList[T any](w *bufio.Writer, name string, items iter.Seq[T], asWritten func(T) any) {
	fmt.Fprintf(w, ",\n%q: [", name)
	separator, end := "", "]"
	for item := range items {
		fmt.Fprintf(w, "%s\n  %s", separator, plainjson.Compact(asWritten(item)))
		separator, end = ",", "\n]"
	}
	w.WriteString(end)
}

// decode refuses a file that is not whole and sound; name is for errors.
func decode(name string, data []byte) (w store.Work, err error) {
	if !bytes.HasPrefix(data, []byte("{\n")) {
		data = []byte(disk.Decode(data))
	}
	lists, err := listsIn(name, data)
	if err != nil {
		return w, err
	}
	for _, kind := range append(store.Kinds(), "papers") {
		switch {
		case lists[kind] == nil: // from before there was this kind
		case kind == "papers":
			w.Papers, err = decodeRecords(lists[kind])
		default:
			w.Edits, err = appendEdits(w.Edits, kind, lists[kind])
		}
		if err != nil {
			return w, fault.Inputf("%s is damaged, and nothing was taken from it: in its %s, %v", name, kind, err)
		}
	}
	return w, nil
}

func listsIn(name string, data []byte) (lists map[string]json.RawMessage, err error) {
	err = json.Unmarshal(data, &lists)
	var format string
	var version int
	_, _ = json.Unmarshal(lists["format"], &format), json.Unmarshal(lists["version"], &version)
	syntax, isBroken := errors.AsType[*json.SyntaxError](err)
	switch text := bytes.TrimSpace(data); {
	case bytes.HasPrefix(data, []byte("SQLite format")):
		return nil, fault.Inputf("%s is papersift's whole database, and no backup file: copy it to an empty folder as library.db, and run papersift backup -o FILE with PAPERSIFT_HOME set to that folder", name)
	case len(text) == 0, isBroken && text[0] == '{' && syntax.Offset >= int64(len(data)):
		return nil, fault.Inputf("%s ends too early, as if it were half copied, and nothing was taken from it; wait for the copy, or copy it again", name)
	case isBroken && text[0] == '{':
		return nil, fault.Inputf("%s is damaged at line %d (%v), and nothing was taken from it; mend it, or use another copy",
			name, 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	case format != formatName || version < 1:
		return nil, fault.Inputf("%s is not a backup of papersift's; papersift backup writes one, and papersift shortlist add reads a bibliography or an export", name)
	case version > formatVersion:
		return nil, newer(name, fmt.Sprintf("format %d; this one reads up to %d", version, formatVersion))
	}
	known := append(store.Kinds(), "papers")
	for _, kind := range slices.Sorted(maps.Keys(lists)) {
		var items []json.RawMessage
		if !slices.Contains(known, kind) && json.Unmarshal(lists[kind], &items) == nil && len(items) > 0 {
			return nil, newer(name, fmt.Sprintf("it has %q, which this one does not know", words.Shorten(kind, 40)))
		}
	}
	return lists, nil
}

func newer(name, detail string) error {
	return fault.Inputf("%s was written by a newer papersift (%s), and nothing was taken from it; upgrade papersift", name, detail)
}

func appendEdits(edits []replica.Edit, kind string, list []byte) ([]replica.Edit, error) {
	var lines []line
	if err := json.Unmarshal(list, &lines); err != nil {
		return nil, fmt.Errorf("%w; use another copy", err)
	}
	for i, l := range lines {
		e := replica.Edit{Kind: kind, Item: replica.Item{Subject: l.Subject, Part: l.Part}, Value: string(l.Value), TimeMS: l.Time.UnixMilli(), Replaces: l.Replaces}
		if e.ID = e.Digest(); e.ID != l.ID { // another program may have spelt the value in its own way
			e.Value = replica.Canonical(e.Value)
			e.ID = e.Digest()
		}
		var err error
		switch l.ID {
		case e.ID:
		case "":
			err = checkEdited(e)
		default:
			err = errors.New(`does not match its "id"; use another copy or, if it is right as it stands, delete its "id"`)
		}
		if err != nil {
			return nil, fmt.Errorf("item %d, on %q, %w", i+1, words.Shorten(l.Subject, 60), err)
		}
		edits = append(edits, e)
	}
	return edits, nil
}

func decodeRecords(list []byte) (papers []arxiv.Paper, err error) {
	var records []record
	err = json.Unmarshal(list, &records)
	for _, r := range records {
		id, bad := arxiv.ParseID(r.ID)
		err = cmp.Or(err, bad)
		papers = append(papers, arxiv.Paper{
			ID: id, Title: r.Title, Authors: r.Authors, Categories: r.Categories, Published: r.Published, Updated: r.Updated,
			Comment: r.Comment, JournalRef: r.JournalRef, DOIs: r.DOIs, Abstract: r.Withdrawal,
		}.Cleaned())
	}
	return papers, err
}
