package zotero

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
)

// item is any of Zotero's objects: a work, a note, an attachment or a collection.
type item struct {
	Key  string
	Meta struct{ ParsedDate any } // false if there is none
	Data map[string]json.RawMessage
}

type creator struct {
	Type   string `json:"creatorType"`
	Given  string `json:"firstName,omitempty"`
	Family string `json:"lastName,omitempty"`
	Name   string `json:"name,omitempty"`
}

type tag struct {
	Tag string `json:"tag"`
}

// valueOf is zero for a field that is absent or of another type, as Zotero's false for "none" is.
func valueOf[T any](it item, name string) (value T) {
	_ = json.Unmarshal(it.Data[name], &value)
	return value
}

// field returns the first of the named fields that has text.
func (it item) field(names ...string) string {
	for _, name := range names {
		if text := strings.TrimSpace(valueOf[string](it, name)); text != "" {
			return text
		}
	}
	return ""
}

// extra returns the value of a line such as "DOI: 10.1/x" in Extra, where Zotero keeps what a type has no field for.
func (it item) extra(label string) string {
	for line := range strings.Lines(it.field("extra")) {
		if name, value, _ := strings.Cut(line, ":"); strings.EqualFold(strings.TrimSpace(name), label) {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func (it item) kind() string { return it.field("itemType") }

func (it item) isWork() bool {
	return it.kind() != "note" && it.kind() != "attachment" && it.kind() != "annotation"
}

func (it item) inTrash() bool {
	return valueOf[bool](it, "deleted") || valueOf[int](it, "deleted") != 0
}

func (it item) isPDF() bool {
	return it.kind() == "attachment" && it.field("contentType") == "application/pdf" && it.field("linkMode") != "linked_url"
}

// isOurs reports whether a push made the item.
func (it item) isOurs() bool { return it.field("libraryCatalog") == catalogName }

// richText is the markup that Zotero allows in a field.
var richText = lazyregexp.New(`</?(?:i|b|sub|sup|span)(?: [^<>]*)?>`)

func (it item) text(names ...string) string {
	return words.Clean(richText.ReplaceAllString(it.field(names...), ""))
}

func (it item) title() string {
	if it.kind() == "note" {
		return words.Shorten(words.Clean(document.HTMLNoteText(it.field("note"))), 60)
	}
	return it.text("title", "caseName", "nameOfAct", "subject")
}

// arxivID looks in the four places where Zotero puts one.
func (it item) arxivID() string {
	for _, place := range []string{it.field("archiveID"), it.field("DOI"), it.field("url"), "arXiv:" + cmp.Or(it.extra("arXiv"), it.extra("_eprint")), it.extra("DOI")} {
		isBare := place == it.field("archiveID") && strings.EqualFold(it.field("repository"), "arXiv")
		for _, m := range mention.FindAll(place) {
			if m.ID.Base != "" && (m.Offered || isBare) {
				return m.ID.Base
			}
		}
	}
	return ""
}

// entry converts the item, without its notes and tags.
func (it item) entry() paper.Entry {
	kind := schemas[it.kind()]
	d := paper.Details{
		Type:      paper.TypeOf(it.kind()),
		Key:       cmp.Or(it.field("citationKey"), it.extra("Citation Key")),
		Title:     it.title(),
		Venue:     it.text(kind.venue, "publicationTitle", "conferenceName", "encyclopediaTitle", "dictionaryTitle", "blogTitle", "meetingName"),
		Location:  paper.Location{Volume: it.field("volume"), Issue: it.field("issue", "reportNumber", "patentNumber", "number"), Pages: it.field("pages")},
		Publisher: it.text(kind.publisher, "publisher", "repository", "company"),
		DOI:       cmp.Or(it.field("DOI"), it.extra("DOI")),
		URL:       it.field("url"),
		Arxiv:     it.arxivID(),
		Abstract:  it.text("abstractNote"),
	}
	if d.Type == "phdthesis" && strings.HasPrefix(strings.ToLower(it.field("thesisType")), "m") {
		d.Type = "mastersthesis"
	}
	parsed, _ := it.Meta.ParsedDate.(string)
	d.Date = paper.ParseDate(cmp.Or(parsed, it.field("date")))
	creators := valueOf[[]creator](it, "creators")
	for _, c := range creators {
		given, suffix, _ := strings.Cut(c.Given, ", ") // as in "Jo, Jr."
		name := names.Author{Given: given, Family: c.Family, Suffix: suffix, Literal: c.Name}
		switch {
		case c.Type == "editor":
			d.Editors = append(d.Editors, name)
		case c.Type == "author", c.Type == creators[0].Type && c.Type != "translator" && c.Type != "contributor": // such as a programmer
			d.Authors = append(d.Authors, name)
		}
	}
	for _, f := range otherFields {
		d.More = append(d.More, paper.Field{Name: f.bibtex, Value: it.text(f.zotero)})
	}
	return paper.NewEntry(d)
}
