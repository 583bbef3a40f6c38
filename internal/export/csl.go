package export

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/plainjson"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// cslPreprint is CSL's type for a preprint.
const cslPreprint = "article"

// cslObject is an item whose fields keep their order. Each value is JSON.
type cslObject []paper.Field

func (o cslObject) MarshalJSON() ([]byte, error) {
	var members []string
	for _, f := range o {
		members = append(members, string(plainjson.Compact(f.Name))+":"+f.Value)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// set leaves out an empty value.
func (o *cslObject) set(name string, value any) {
	field := paper.Field{Name: name, Value: string(plainjson.Compact(value))}
	switch at := slices.IndexFunc(*o, func(f paper.Field) bool { return f.Name == name }); {
	case field.Value == `""`, field.Value == "null", field.Value == "[]":
	case at >= 0:
		(*o)[at] = field
	default:
		*o = append(*o, field)
	}
}

func renderCSL(papers []paper.Paper, o Options) []byte {
	items := []cslObject{}
	add := func(item cslObject, note string, tags []string) {
		item.set("keyword", words.Clean(strings.Join(tags, ", ")))
		item.set("annote", words.Printable(note))
		items = append(items, item)
	}
	for _, p := range papers {
		for _, e := range entriesOf(p, paper.FromCSL, o) {
			add(e.csl(), e.note, e.tags)
		}
		if p.Entry == nil {
			d, kind := detailsOf(p), cslPreprint
			if p.Publication != nil {
				kind = paper.TypesFor(d.Type).CSL
			}
			item := describeCSL(kind, d, paper.Entry{}, p.Publication == nil)
			item.set("note", tex.ToUnicode(remark(p, o)))
			add(item, p.Note, p.Tags)
		}
	}
	return plainjson.Indented(items)
}

func (e ownEntry) csl() cslObject {
	if e.Origin != paper.FromCSL {
		d := e.DetailsWith(e.record)
		kind := paper.TypesFor(d.Type).CSL
		if d.Arxiv != "" && e.Venue() == "" && (kind == "document" || kind == "article-journal") {
			kind = cslPreprint
		} else if kind == "document" && d.URL != "" && d.DOI == "" {
			kind = "webpage"
		}
		return describeCSL(kind, d, e.Entry, false)
	}
	item := cslObject(e.Original)
	var written string
	for _, f := range item {
		if f.Name == "citation-key" || f.Name == "id" && written == "" {
			written = strings.Trim(f.Value, `"`)
		}
	}
	if written == "" || paper.IsUsableKey(written) && written != e.Key {
		item.set("id", e.Key)
	}
	if written != e.Key {
		item.set("citation-key", e.Key)
	}
	return item
}

// describeCSL makes an item of d. The entry gives the fields that d has no place for. The arXiv id is the
// item's number only if arXiv is its publisher, since styles would print that number as the venue's.
func describeCSL(kind string, d paper.Details, e paper.Entry, byArxiv bool) (item cslObject) {
	item.set("id", d.Key)
	item.set("citation-key", d.Key)
	item.set("type", kind)
	item.set("title", d.Title)
	item.set("author", d.Authors)
	item.set("editor", d.Editors)
	if parts := d.Date.Parts(); len(parts) > 0 {
		item.set("issued", map[string][][]int{"date-parts": {parts}})
	}
	item.set("container-title", d.Venue)
	item.set("volume", d.Volume)
	if kind == "report" {
		item.set("number", d.Issue)
	} else {
		item.set("issue", d.Issue)
	}
	item.set("page", d.Pages)
	item.set("publisher", d.Publisher)
	for _, f := range paper.MoreFields {
		item.set(f.CSL, e.Text(f.BibTeX))
	}
	if byArxiv {
		item.set("number", "arXiv:"+d.Arxiv)
	} else if d.Arxiv != "" {
		item.set("archive", "arXiv")
		item.set("archive_location", d.Arxiv)
	}
	item.set("DOI", d.DOI)
	item.set("URL", d.URL)
	item.set("abstract", d.Abstract)
	item.set("note", e.Text("note"))
	return item
}
