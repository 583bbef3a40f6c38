package export

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/plainjson"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

func renderJSON(papers []paper.Paper, o Options) []byte {
	type view struct {
		paper.View
		Entry *paper.Entry `json:"entry,omitempty"`
	}
	views := make([]view, len(papers))
	for i, p := range papers {
		views[i].View = p.OwnView()
		if p.Entry != nil {
			views[i].Entry = new(entryForJSON(*p.Entry, o))
		}
	}
	return plainjson.Indented(struct {
		Demo   bool   `json:"demo,omitempty"`
		Papers []view `json:"papers"`
	}{o.Demo, views})
}

// entryForJSON leaves out the notes, tags and files, which the paper's view has.
func entryForJSON(e paper.Entry, o Options) paper.Entry {
	isLeftOut := func(f paper.Field) bool {
		return f.Private && (!o.WithNotes || document.PrivateUse(e.Origin, f) != document.ForOwner)
	}
	e.Fields = slices.DeleteFunc(slices.Clone(e.Fields), isLeftOut)
	e.Original = slices.DeleteFunc(slices.Clone(e.Original), isLeftOut)
	e.Others = slices.Clone(e.Others)
	for i, other := range e.Others {
		e.Others[i] = entryForJSON(other, o)
	}
	return e
}

type cslItem struct {
	ID          string         `json:"id"`
	CitationKey string         `json:"citation-key"`
	Type        string         `json:"type"`
	Title       string         `json:"title"`
	Author      []names.Author `json:"author,omitempty"`
	Issued      *cslDate       `json:"issued,omitempty"`
	Publisher   string         `json:"publisher,omitempty"`
	Number      string         `json:"number,omitempty"`
	Container   string         `json:"container-title,omitempty"`
	Volume      string         `json:"volume,omitempty"`
	Issue       string         `json:"issue,omitempty"`
	Pages       string         `json:"page,omitempty"`
	Archive     string         `json:"archive,omitempty"`
	Location    string         `json:"archive_location,omitempty"`
	DOI         string         `json:"DOI,omitempty"`
	URL         string         `json:"URL"`
	Abstract    string         `json:"abstract,omitempty"`
	Note        string         `json:"note,omitempty"`
	Keyword     string         `json:"keyword,omitempty"`
	Annote      string         `json:"annote,omitempty"`
}

type cslDate struct {
	Parts [][]int `json:"date-parts"`
}

var cslTypes = map[paper.PublicationType]string{
	paper.InJournal:     "article-journal",
	paper.InProceedings: "paper-conference",
	paper.InBook:        "chapter",
}

// moveTo keeps the id out of number, which styles would print as the venue's.
func (item *cslItem) moveTo(p paper.Publication, id string) {
	item.Publisher, item.Number = "", ""
	item.Archive, item.Location = "arXiv", id
	item.Container = p.Venue
	item.Volume, item.Issue, item.Pages = p.Volume, p.Issue, p.Pages
	item.Type = cslTypes[p.Type]
}

func renderCSL(papers []paper.Paper, o Options) []byte {
	items := []any{}
	for _, p := range papers {
		if own := entriesOf(p, paper.FromCSL, o); own != nil {
			for _, e := range own {
				items = append(items, e.csl())
			}
			continue
		}
		item := cslItem{
			ID:          p.Key,
			CitationKey: p.Key,
			Type:        "article", // CSL's type for a preprint
			Title:       tex.ToUnicode(title(p)),
			Author:      names.OfRecord(p.Authors),
			Abstract:    tex.ToUnicode(p.Abstract),
			Publisher:   "arXiv",
			Number:      "arXiv:" + p.ID.Base,
			DOI:         doi(p),
			URL:         p.ID.AbsURL(),
			Note:        tex.ToUnicode(remark(p, o)),
			Keyword:     words.Clean(strings.Join(p.Tags, ", ")),
			Annote:      words.Printable(p.Note),
		}
		if parts := dateParts(p); parts != nil {
			item.Issued = &cslDate{[][]int{parts}}
		}
		if p.Publication != nil {
			item.moveTo(*p.Publication, p.ID.Base)
		}
		items = append(items, item)
	}
	return plainjson.Indented(items)
}
