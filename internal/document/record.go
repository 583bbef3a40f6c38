package document

import (
	"cmp"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// Role is what a field, a column or a labelled line holds.
type Role uint8

// The roles.
const (
	Other   Role = iota
	Title        // of the work
	Work         // its title, a whole reference, or just a link
	Authors      // of the work
	Date
	Venue
	Eprint  // an arXiv id and nothing else
	Locator // where the work is
	Remark  // about the work, and perhaps about others
	Related // other works
)

// fieldNames gives each role's names in any format, folded and joined, the best first.
var fieldNames = map[Role][]string{
	Title:   strings.Fields("title papertitle articletitle documenttitle fulltitle titel titre titulo"),
	Work:    strings.Fields("paper papers papername article reference references citation reading publication"),
	Authors: strings.Fields("author authors firstauthor leadauthor creator creators"),
	Date:    strings.Fields("year issued date published publicationyear"),
	Venue:   strings.Fields("booktitle journal journaltitle containertitle eventtitle event venue conference publicationtitle parenttitle"),
	Eprint:  strings.Fields("eprint arxiv arxivid arxivnumber arxivno"),
	Locator: strings.Fields(`url doi volume number eid pages page howpublished ee link pdf publisher series institution
		id paperid source archive archivelocation absurl pdfurl arxivurl arxivlink href`),
	Remark: strings.Fields(`note notes annotation annote addendum extra abstract summary comment comments description keywords subjects
		use uses usage usecase bestfor when why what idea ideas contribution contributions finding findings result results takeaway
		takeaways insight insights innovation strengths weaknesses limitations pros cons topic topics category task tasks focus purpose
		application applications domain affiliation affiliations relevance matters`),
	Related: strings.Fields("related baseline baselines builds buildson basedon extends predecessor successor followup seealso compared cites citedby"),
}

var roles = func() map[string]Role {
	all := map[string]Role{}
	for role, names := range fieldNames {
		for _, name := range names {
			all[name] = role
		}
	}
	return all
}()

func fieldName(name string) string {
	return strings.Join(words.Split(strings.ReplaceAll(name, "(s)", "")), "")
}

// RoleOf returns a field's role by its whole name, or else by a word in it, as "idea" makes "Key idea" a remark.
func RoleOf(name string) Role {
	if len(name) > 60 {
		return Other
	}
	if role, known := roles[fieldName(name)]; known {
		return role
	}
	found := Other
	for _, word := range words.Split(name) {
		switch role := roles[word]; role {
		case Related:
			return Related
		case Title, Work:
			found = Work
		case Remark, Eprint:
			if found != Work {
				found = role
			}
		}
	}
	return found
}

// fields is a record's values by their folded names.
type fields map[string][]string

func (f fields) add(name, value string) {
	value = words.Clean(words.Normalise(value))
	if value != "" {
		f[fieldName(name)] = append(f[fieldName(name)], value)
	}
}

// get returns the values under each of the names, in that order.
func (f fields) get(names ...string) (values []string) {
	for _, name := range names {
		values = append(values, f[name]...)
	}
	return values
}

func (f fields) all(role Role) []string { return f.get(fieldNames[role]...) }

func (f fields) first(names ...string) string { return cmp.Or(f.get(names...)...) }

func (f fields) record() *Record {
	r := &Record{
		Type:     f.first("type"),
		Title:    cmp.Or(f.all(Title)...),
		Date:     cmp.Or(f.all(Date)...),
		Venue:    cmp.Or(f.all(Venue)...),
		Authors:  f.all(Authors),
		Locators: slices.Concat(f.all(Locator), f.all(Venue)),
		Remarks:  f.get("note", "annotation", "annote", "addendum", "extra"),
	}
	if subtitle := f.first("subtitle"); subtitle != "" {
		r.Title += ": " + subtitle
	}
	archive := f.first("archiveprefix", "eprinttype")
	if archive == "" || strings.Contains(strings.ToLower(archive), "arxiv") {
		r.Eprint = strings.Join(f.all(Eprint), " ")
		r.Locators = append(r.Locators, archive)
	}
	return r
}

// addRecord adds a record's block. Any id in source that the record lacks counts as left out on purpose.
func (b *builder) addRecord(r *Record, line int, source string) {
	b.end()
	b.omit(source)
	r.Number = len(b.doc.Blocks)
	b.add(Block{Kind: Fields, Place: Place{Line: line}, Record: r})
}

func (b *Block) hasColumn(name string) bool {
	return slices.ContainsFunc(b.Header, func(header string) bool { return fieldName(header) == name })
}

// IsExported reports a row that a reference manager or papersift wrote, whose columns can be trusted as a record's fields are.
func (b *Block) IsExported() bool { return b.hasColumn("itemtype") || b.hasColumn("primarycategory") }

// RowRecord reads a row of a table of works by its columns. It is nil for any other block.
func (b *Block) RowRecord() *Record {
	has := func(role Role) bool {
		return slices.ContainsFunc(b.Header, func(name string) bool { return RoleOf(name) == role })
	}
	isOfWorks := b.hasColumn("doi") || has(Title) && (has(Authors) || has(Venue) || has(Eprint) || has(Date)) || has(Work) && has(Authors)
	if !isOfWorks {
		return nil
	}
	f, cells := fields{}, b.Cells()
	for i, name := range b.Header[:min(len(b.Header), len(cells))] {
		if RoleOf(name) == Work && !has(Title) {
			name = "title"
		}
		f.add(name, cells[i])
	}
	for _, span := range b.Spans {
		if span.Kind == Link {
			f.add("href", span.Target)
		}
	}
	r := f.record()
	if r.Title == "" && len(r.Authors) == 0 && f.first("doi") == "" && (!b.IsExported() || len(cells) == 1) {
		return nil
	}
	r.Key, r.Type = f.first("key"), cmp.Or(f.first("itemtype"), r.Type)
	r.Venue = cmp.Or(r.Venue, f.first("conferencename"))
	r.Annotations = b.Annotations
	if b.hasColumn("itemtype") || b.IsExported() && strings.Contains(f.first("id"), ":") {
		r.entry = func() (paper.Entry, []string) { return rowEntry(b.Header, cells) }
	}
	return r
}
