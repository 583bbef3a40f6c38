package paper

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/papersift/papersift/internal/text/bibtex"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Entry is a paper as a bibliography has it, in BibTeX's terms. Its JSON is how it is stored.
type Entry struct {
	Type   string  `json:"type"` // in lower case, such as "article"
	Key    string  `json:"key"`  // as written; "" if it had none
	Fields []Field `json:"fields"`

	// Origin is where the entry came from, if not from BibTeX. Original has the fields of one from RIS or CSL-JSON.
	Origin   Origin  `json:"origin,omitempty"`
	Original []Field `json:"original,omitempty"`
	// Inherited is the fields that it takes from its crossref, and Preamble what defines its commands.
	Inherited []Field  `json:"inherited,omitempty"`
	Preamble  []string `json:"preamble,omitempty"`
	// Arxiv is the id that its file gave it, which Fields may not show.
	Arxiv string `json:"arxiv,omitempty"`
	// Digest is that of the PDF, if the entry has only what was read from one.
	Digest string `json:"digest,omitempty"`
	// Others is the user's entries for the same work under other keys.
	Others []Entry `json:"others,omitempty"`
}

// Origin is the kind of source that an entry was converted from.
type Origin string

// The origins.
const (
	FromBibTeX Origin = ""
	FromRIS    Origin = "ris"
	FromCSL    Origin = "csl"
	FromPlain  Origin = "plain"  // a table, or a reference manager
	FromLookup Origin = "lookup" // a catalog or a PDF, so that any entry of the user's takes its place
)

// Field is one of an entry's. Among Entry.Fields its name is in lower case, and its value is TeX.
type Field struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Written is the value with its delimiters, where braces would change its meaning, as for the month jan.
	Written string `json:"written,omitempty"`
	// Private is set if the field holds the user's notes, tags or paths.
	Private bool `json:"private,omitempty"`
}

// Details describe a work in plain text.
type Details struct {
	Type    string // BibTeX's; "misc" if empty
	Key     string
	Title   string
	Authors []names.Author
	Editors []names.Author
	Venue   string // the journal, proceedings or book that has it
	Date    PartialDate
	Location
	Publisher string // or a thesis's school, or a report's institution
	DOI, URL  string
	Arxiv     string // the id
	Abstract  string
	// More is other fields under BibTeX's names, such as isbn, with plain values.
	More []Field
}

// NewEntry makes an entry of plain text.
func NewEntry(d Details) Entry {
	e := Entry{Type: cmp.Or(d.Type, "misc"), Key: d.Key, Origin: FromPlain}
	escape := inOwnScript(tex.Escape)
	text := func(name, value string) { e.Add(name, escape(words.Clean(value))) }
	address := func(name, value string) { e.Add(name, inAddress.Replace(words.Clean(value))) }
	e.Add("title", Protect(inOwnScript(tex.Portable)(words.Clean(d.Title))))
	e.Add("author", BibTeXNames(d.Authors, escape))
	e.Add("editor", BibTeXNames(d.Editors, escape))
	text(VenueField(e.Type), d.Venue)
	if d.Date.Year > 0 {
		e.Add("year", strconv.Itoa(d.Date.Year))
	}
	if d.Date.Month >= 1 && d.Date.Month <= 12 {
		e.Fields = append(e.Fields, Field{Name: "month", Value: months[d.Date.Month-1], Written: months[d.Date.Month-1]})
		if d.Date.Day > 0 {
			e.Add("day", strconv.Itoa(d.Date.Day))
		}
	}
	e.Fields = append(e.Fields, d.Location.Fields()...)
	text(cmp.Or(publisherFields[e.Type], "publisher"), d.Publisher)
	if d.Arxiv != "" {
		text("eprint", d.Arxiv)
		e.Add("archiveprefix", "arXiv")
	}
	address("doi", cmp.Or(DOIIn(d.DOI), d.DOI))
	address("url", d.URL)
	for _, f := range d.More {
		if e.Value(f.Name) == "" {
			text(f.Name, f.Value)
		}
	}
	e.Add("abstract", tex.EscapeLines(words.Clean(d.Abstract)))
	return e
}

var (
	months          = strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec")
	venueFields     = map[string]string{"article": "journal", "inproceedings": "booktitle", "incollection": "booktitle", "inbook": "booktitle", "book": "series"}
	publisherFields = map[string]string{"phdthesis": "school", "mastersthesis": "school", "techreport": "institution"}
	// inAddress keeps an address, which is written unescaped, from ending its field or running a command.
	inAddress = strings.NewReplacer("{", "%7B", "}", "%7D", `\`, "%5C")
)

// Add appends a field whose value is TeX, unless that is empty.
func (e *Entry) Add(name, value string) {
	if value != "" {
		e.Fields = append(e.Fields, Field{Name: name, Value: value})
	}
}

// VenueField returns the field that names the venue in a type of entry.
func VenueField(entryType string) string { return cmp.Or(venueFields[entryType], "howpublished") }

// Value is the TeX of the first of the named fields that the entry has or inherits. A private field does not count.
func (e Entry) Value(names ...string) string {
	for _, fields := range [][]Field{e.Fields, e.Inherited} {
		for _, name := range names {
			for _, f := range fields {
				if f.Name == name && !f.Private && strings.TrimSpace(f.Value) != "" {
					return strings.TrimSpace(f.Value)
				}
			}
		}
	}
	return ""
}

// Text is Value as plain text.
func (e Entry) Text(names ...string) string { return words.Clean(tex.Plain(e.Value(names...))) }

// All returns the entry and its Others, each by itself.
func (e Entry) All() []Entry {
	others := e.Others
	e.Others = nil
	return append([]Entry{e}, others...)
}

// Shared returns the entry without its private fields.
func (e Entry) Shared() Entry { return e.Without(func(_ Origin, f Field) bool { return f.Private }) }

// Without returns a copy of the entry and its Others that lacks some of their Fields and Original.
func (e Entry) Without(isLeftOut func(Origin, Field) bool) Entry {
	drop := func(f Field) bool { return isLeftOut(e.Origin, f) }
	e.Fields = slices.DeleteFunc(slices.Clone(e.Fields), drop)
	e.Original = slices.DeleteFunc(slices.Clone(e.Original), drop)
	e.Others = slices.Clone(e.Others)
	for i, other := range e.Others {
		e.Others[i] = other.Without(isLeftOut)
	}
	return e
}

// Says reports whether the entry has the type and the fields of another, private ones aside.
func (e Entry) Says(other Entry) bool {
	e, other = e.Shared(), other.Shared()
	return (e.Arxiv == other.Arxiv || e.Arxiv == "" || other.Arxiv == "") && e.Digest == other.Digest &&
		e.Type == other.Type && slices.Equal(e.Fields, other.Fields) && slices.Equal(e.Original, other.Original)
}

// BibTeX writes the entry as it is.
func (e Entry) BibTeX() string {
	var b strings.Builder
	b.WriteString("@" + e.Type + "{" + e.Key + ",\n")
	for _, f := range e.Fields {
		b.WriteString("  " + f.Name + " = " + cmp.Or(f.Written, "{"+f.Value+"}") + ",\n")
	}
	return b.String() + "}\n"
}

// IsSound reports whether an entry that came as JSON can be written in each format without breaking it.
func (e Entry) IsSound() bool {
	for _, one := range e.All() {
		one.Key, one.Fields = "key", slices.Concat(one.Fields, one.Inherited)
		read := bibtex.Parse(one.BibTeX())
		isBroken := func(f Field) bool {
			return one.Origin == FromCSL && !json.Valid([]byte(f.Value)) || one.Origin == FromRIS && len(f.Name) != 2
		}
		if len(read) != 1 || read[0].Fault != "" || len(read[0].Fields) != len(one.Fields) ||
			slices.ContainsFunc(one.Original, isBroken) || one.Origin == FromRIS && len(one.Original) == 0 {
			return false
		}
	}
	return true
}

// EntryType returns BibTeX's type for a kind of work, or "" if it has none of its own.
func (k WorkKind) EntryType() string {
	return map[WorkKind]string{Journal: "article", Conference: "inproceedings", Chapter: "incollection", Book: "book"}[k]
}

// EntryOf makes an entry of a catalog's record.
func EntryOf(w Work) Entry {
	e := NewEntry(Details{
		Type: w.Kind.EntryType(), Title: w.Title, Authors: names.OfRecord(w.Authors), Venue: w.Venue,
		Date: PartialDate{Year: w.Year}, Location: w.Location, DOI: w.DOI, Abstract: w.Summary,
	})
	e.Origin = FromLookup
	return e
}
