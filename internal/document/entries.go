package document

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/bibtex"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Entry returns the record as the library keeps it, and the paths of its attached files as they are written.
// Whole is false if the format is not a bibliography's, so that the entry has only the record's main fields.
func (r *Record) Entry() (e paper.Entry, files []string, whole bool) {
	if r.entry != nil {
		e, files = r.entry()
		return e, files, true
	}
	locators := strings.Join(r.Locators, " ")
	d := paper.Details{Title: r.Title, Authors: names.OfRecord(r.Authors), Venue: r.Venue, Type: paper.TypeOf(r.Type)}
	if paper.TypesFor(r.Type).BibTeX != "misc" {
		d.Type = r.Type
	}
	if paper.IsUsableKey(r.Key) && !mention.Has(r.Key) {
		d.Key = strings.TrimPrefix(r.Key, "ref:")
	}
	if d.Type == "misc" && paper.IsVenue(d.Venue) {
		d.Type = "article"
	}
	d.Date = paper.ParseDate(r.Date)
	d.DOI, _ = mention.DOI(locators)
	d.URL = webAddress.FindString(locators)
	return paper.NewEntry(d), nil, false
}

var webAddress = lazyregexp.New(`https?://\S+`)

// bibTeXFile is what an entry may need of the others in its file.
type bibTeXFile struct {
	byKey     map[string]*bibtex.Entry
	preambles []string
}

func newBibTeXFile(entries []bibtex.Entry) *bibTeXFile {
	f := &bibTeXFile{byKey: map[string]*bibtex.Entry{}}
	for i, e := range slices.Backward(entries) {
		f.byKey[strings.ToLower(e.Key)] = &entries[i]
		if e.Preamble != "" {
			f.preambles = slices.Insert(f.preambles, 0, e.Preamble)
		}
	}
	return f
}

var definedCommand = lazyregexp.New(`\\(?:[a-zA-Z]*[cC]ommand[a-zA-Z]*\*?|[gex]?def|let|DeclareMathOperator\*?)\s*\{?\s*(\\[a-zA-Z]+)`)

func (f *bibTeXFile) entry(source *bibtex.Entry) (paper.Entry, []string) {
	e := paper.Entry{Type: source.Type, Key: source.Key, Fields: bibTeXFields(source)}
	if parent := f.byKey[strings.ToLower(e.Value("crossref"))]; parent != nil && parent.Key != "" {
		for _, field := range bibTeXFields(parent) {
			if field.Name == "title" && parent.Field("booktitle").Value == "" {
				field.Name = "booktitle"
			}
			namesParent := field.Name == "doi" || field.Name == "url" || field.Name == "eprint"
			if !field.Private && !namesParent && e.Value(field.Name) == "" {
				e.Inherited = append(e.Inherited, field)
			}
		}
	}
	for _, preamble := range f.preambles {
		isUsed := func(m []string) bool {
			return slices.ContainsFunc(slices.Concat(e.Fields, e.Inherited), func(f paper.Field) bool { return strings.Contains(f.Value, m[1]) })
		}
		if slices.ContainsFunc(definedCommand.FindAllStringSubmatch(preamble, -1), isUsed) {
			e.Preamble = append(e.Preamble, preamble)
		}
	}
	return e, Private(e).Files
}

func bibTeXFields(source *bibtex.Entry) (fields []paper.Field) {
	for _, f := range source.Fields {
		fields = append(fields, classified(paper.FromBibTeX, paper.Field{Name: f.Name, Value: f.Value, Written: f.Unexpanded}))
	}
	return fields
}

func risEntry(original []paper.Field) (paper.Entry, []string) {
	tags := fields{}
	for _, f := range original {
		if !f.Private && f.Value != "" {
			tags[f.Name] = append(tags[f.Name], words.Clean(f.Value))
		}
	}
	first := tags.first
	d := paper.Details{
		Type: paper.TypeOf(first("TY")), Key: first("ID"), Title: first("TI", "T1", "CT", "BT"), Venue: first("T2", "JF", "JO", "JA", "J2", "BT"),
		Authors: invertedNames(tags.get("AU", "A1")), Editors: invertedNames(tags.get("A2", "ED")),
		Location:  paper.Location{Volume: first("VL"), Issue: first("IS"), Pages: strings.Trim(first("SP")+"-"+first("EP"), "-")},
		Publisher: first("PB"), DOI: first("DO"), URL: first("UR", "LK", "L2", "L1"), Abstract: first("AB", "N2"),
	}
	if d.Venue == d.Title {
		d.Venue = ""
	}
	d.Date = paper.ParseDate(first("PY", "Y1", "DA"))
	if full := paper.ParseDate(first("DA")); full.Year == d.Date.Year && full.Month > 0 {
		d.Date = full
	}
	for _, f := range paper.MoreFields {
		value := first(f.RIS)
		if isISSN := issn.MatchString(value); f.RIS != "SN" || isISSN == (f.BibTeX == "issn") {
			d.More = append(d.More, paper.Field{Name: f.BibTeX, Value: value})
		}
	}
	e := paper.NewEntry(d)
	e.Origin, e.Original = paper.FromRIS, original
	return e, Private(e).Files
}

var issn = lazyregexp.New(`^\d{4}-?\d{3}[\dXx]\b(?:[^-]|$)`)

// invertedNames reads "Family, Given, Suffix". A name with no comma is a body's, unless it has the shape of a person's.
func invertedNames(list []string) (people []names.Author) {
	for _, name := range list {
		parts := append(strings.SplitN(tex.ToUnicode(name), ",", 3), "", "")
		switch given := words.Clean(parts[1]); {
		case given != "":
			people = append(people, names.Author{Family: words.Clean(parts[0]), Given: given, Suffix: words.Clean(parts[2])})
		case strings.Contains(name, ","):
			people = append(people, names.Author{Literal: words.Clean(parts[0])})
		default:
			people = append(people, names.OfRecord([]string{name})...)
		}
	}
	return people
}

// dataEntry returns how to read an object of CSL-JSON, or a paper of our own JSON that has its entry; nil for any other.
func dataEntry(n *node) func() (paper.Entry, []string) {
	var own struct {
		Entry *paper.Entry
		Files []string
	}
	switch {
	case n.child("entry").child("fields").items != nil && json.Unmarshal([]byte(n.raw), &own) == nil && own.Entry.IsSound():
		return func() (paper.Entry, []string) { return *own.Entry, own.Files }
	case isCSL(n):
		return func() (paper.Entry, []string) { return cslEntry(n), nil }
	}
	return nil
}

func isCSL(n *node) bool {
	hasOwnField := n.child("issued").object || n.child("container-title").text != "" || n.child("DOI").text+n.child("URL").text != "" ||
		slices.ContainsFunc(n.child("author").items, func(a *node) bool { return a.child("family").text+a.child("literal").text != "" })
	kind := n.child("type").text
	return n.raw != "" && kind != "" && (hasOwnField || n.child("id").text != "" && paper.TypeOf(kind) != "misc")
}

func cslEntry(n *node) paper.Entry {
	text := func(names ...string) (value string) {
		for _, name := range names {
			if field := n.child(name); value == "" {
				value = words.Clean(cslMarkup.ReplaceAllString(flattened(field), ""))
			}
		}
		return value
	}
	d := paper.Details{
		Type: paper.TypeOf(text("type")), Key: text("citation-key", "id"), Title: text("title"), Venue: text("container-title", "event-title", "event"),
		Authors: cslNames(n.child("author")), Editors: cslNames(n.child("editor")),
		Location:  paper.Location{Volume: text("volume"), Issue: text("issue", "number"), Pages: text("page")},
		Publisher: text("publisher"), DOI: text("DOI"), URL: webAddress.FindString(text("URL")), Abstract: text("abstract"),
	}
	if text("type") == "article" && paper.IsVenue(d.Venue) {
		d.Type = "article"
	}
	d.Date = paper.ParseDate(text("issued"))
	for _, f := range paper.MoreFields {
		d.More = append(d.More, paper.Field{Name: f.BibTeX, Value: text(f.CSL)})
	}
	e := paper.NewEntry(d)
	e.Origin = paper.FromCSL
	for _, item := range n.items {
		var compact bytes.Buffer
		_ = json.Compact(&compact, []byte(item.raw)) // it has been parsed once
		e.Original = append(e.Original, classified(paper.FromCSL, paper.Field{Name: item.name, Value: compact.String()}))
	}
	return e
}

func cslNames(list *node) (people []names.Author) {
	for _, n := range list.items {
		part := func(name string) string { return n.child(name).text }
		family := words.Clean(part("dropping-particle") + " " + part("non-dropping-particle") + " " + part("family"))
		if family == "" {
			people = append(people, names.Author{Literal: cmp.Or(part("literal"), part("name"), part("given"), n.text)})
		} else {
			people = append(people, names.Author{Family: family, Given: part("given"), Suffix: part("suffix")})
		}
	}
	return people
}

// rowEntry reads a row of Zotero's CSV, or of our own.
func rowEntry(header, cells []string) (paper.Entry, []string) {
	row := fields{}
	for i, name := range header[:min(len(header), len(cells))] {
		row.add(name, guardedCell.ReplaceAllString(cells[i], "$1"))
	}
	cell := row.first
	people := func(list string) []names.Author {
		return invertedNames(strings.FieldsFunc(list, func(r rune) bool { return r == ';' }))
	}
	d := paper.Details{
		Type: paper.TypeOf(cell("itemtype")), Key: cell("citationkey"), Title: cell("title"),
		Venue:   cell("publicationtitle", "conferencename", "journalref"),
		Authors: people(cell("author", "authors")), Editors: people(cell("editor")),
		Location:  paper.Location{Volume: cell("volume"), Issue: cell("issue", "number"), Pages: cell("pages")},
		Publisher: cell("publisher"), DOI: cell("doi"), URL: webAddress.FindString(cell("url")), Abstract: cell("abstractnote", "abstract"),
	}
	if pinned := pinnedKey.FindStringSubmatch(cell("extra")); pinned != nil {
		d.Key = cmp.Or(d.Key, pinned[1])
	}
	d.Key = cmp.Or(d.Key, cell("key"))
	if cell("journalref") != "" {
		d.Type = "article"
	}
	d.Date = paper.ParseDate(cell("date", "publicationyear"))
	for _, f := range paper.MoreFields {
		d.More = append(d.More, paper.Field{Name: f.BibTeX, Value: cell(fieldName(f.Column))})
	}
	e := paper.NewEntry(d)
	if cell("itemtype") == "" { // ours, which says less than any entry
		e.Origin = paper.FromLookup
	}
	return e, splitPaths(cell("fileattachments", "files"))
}

// pinnedKey is how Better BibTeX keeps a key among an item's extra fields.
var pinnedKey = lazyregexp.New(`(?i)\bcitation key: (\S+)`)

// keepAsWritten makes the records give their entries from text as it was before it was normalised, with its
// non-breaking hyphens and spaces. That is read only when an entry is asked for.
func (b *builder) keepAsWritten(text, extension string) {
	withEntries := func(blocks []Block) (records []*Record) {
		for _, block := range blocks {
			if block.Record != nil && block.Record.entry != nil {
				records = append(records, block.Record)
			}
		}
		return records
	}
	written := sync.OnceValue(func() []*Record {
		again := &builder{ctx: context.Background()}
		_ = again.readNormalised(strings.Map(withoutControls, strings.ReplaceAll(text, "\r\n", "\n")), extension) // it then has no records
		return withEntries(again.doc.Blocks)
	})
	records := withEntries(b.doc.Blocks)
	for i, r := range records {
		normal := r.entry
		r.entry = func() (paper.Entry, []string) {
			e, files := normal()
			if twins := written(); len(twins) == len(records) {
				if twin, itsFiles := twins[i].entry(); twin.Key == e.Key && slices.EqualFunc(twin.Fields, e.Fields, sameName) {
					return twin, itsFiles
				}
			}
			return e, files
		}
	}
}

func sameName(a, b paper.Field) bool { return a.Name == b.Name }

func withoutControls(r rune) rune {
	switch {
	case r == '\r':
		return '\n'
	case unicode.IsControl(r) && r != '\n' && r != '\t':
		return -1
	}
	return r
}
