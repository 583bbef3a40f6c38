package export

import (
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/plainjson"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

func renderJSON(papers []paper.Paper, o Options) []byte {
	views := make([]paper.View, len(papers))
	for i, p := range papers {
		views[i] = p.View()
	}
	return plainjson.Indented(struct {
		Demo   bool         `json:"demo,omitempty"`
		Papers []paper.View `json:"papers"`
	}{o.Demo, views})
}

type cslItem struct {
	ID          string         `json:"id"`
	CitationKey string         `json:"citation-key"`
	Type        string         `json:"type"`
	Title       string         `json:"title"`
	Author      []names.Author `json:"author,omitempty"`
	Issued      *cslDate       `json:"issued,omitempty"`
	Publisher   string         `json:"publisher"`
	Number      string         `json:"number"`
	DOI         string         `json:"DOI"`
	URL         string         `json:"URL"`
	Abstract    string         `json:"abstract,omitempty"`
	Note        string         `json:"note,omitempty"`
	Keyword     string         `json:"keyword,omitempty"`
	Annote      string         `json:"annote,omitempty"`
}

type cslDate struct {
	Parts [][]int `json:"date-parts"`
}

func renderCSL(papers []paper.Paper, o Options) []byte {
	items := make([]cslItem, len(papers))
	for i, p := range papers {
		items[i] = cslItem{
			ID:          p.Key,
			CitationKey: p.Key,
			Type:        "article", // CSL's type for a preprint
			Title:       tex.ToUnicode(p.Title),
			Author:      names.OfRecord(p.Authors),
			Abstract:    tex.ToUnicode(p.Abstract),
			Publisher:   "arXiv",
			Number:      "arXiv:" + p.ID.Base,
			DOI:         doi(p.Paper),
			URL:         p.ID.AbsURL(),
			Note:        tex.ToUnicode(remark(p.Paper, o)),
			Keyword:     words.Clean(strings.Join(p.Tags, ", ")),
			Annote:      words.Printable(p.Note),
		}
		if parts := dateParts(p.Paper); parts != nil {
			items[i].Issued = &cslDate{[][]int{parts}}
		}
	}
	return plainjson.Indented(items)
}
