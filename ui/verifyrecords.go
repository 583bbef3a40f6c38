package ui

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
)

// recordActions are for the work that a citation names, and not for the citation.
var recordActions = []action{actKeep, actOpen, actOpenPDF, actCopyID, actCopyBibTeX, actCite, actFullText, actSavePDF, actCitedBy}

// record is a catalog's side of a comparison, as text that is safe to draw.
type record struct{ where, title, authors, facts, link string }

// recordsOf leads with arXiv's for a cited id, and otherwise with the other catalog's.
func recordsOf(c verify.Citation) (records []record) {
	if c.Record != nil {
		records = append(records, arxivRecord(c.Record, c.Source))
	}
	if c.Work != nil && (c.Work.Arxiv == nil || c.Record == nil) {
		records = append(records, workRecord(c.Work))
	}
	if c.ID == "" {
		slices.Reverse(records)
	}
	return records
}

func arxivRecord(p *paper.Paper, source library.Source) record {
	r := record{where: "On arXiv", title: tex.ToUnicode(p.Title), authors: tex.ToUnicode(paper.Byline(p.Authors, 12))}
	if source == library.FromLibrary {
		r.where = "In your library"
	}
	r.facts = dotted(
		p.ID.String(),
		p.Submitted().Format("Jan 2006"),
		paper.StandingLabel(p.Standing()),
		string(p.Mark),
		tex.ToUnicode(p.JournalRef),
	)
	return r
}

func workRecord(w *paper.Work) record {
	where := "In " + w.Source
	if w.Source == catalog.Crossref {
		where = "In Crossref"
	}
	facts := []string{w.Venue}
	if w.Year > 0 {
		facts = append(facts, strconv.Itoa(w.Year))
	}
	if w.Retracted {
		facts = append(facts, "retracted")
	}
	if w.Source != catalog.Crossref { // its link is the DOI
		facts = append(facts, w.DOI)
	}
	return record{
		where:   where,
		title:   words.Clean(tex.ToUnicode(w.Title)),
		authors: words.Clean(tex.ToUnicode(paper.Byline(w.Authors, 12))),
		facts:   words.Clean(dotted(facts...)),
		link:    words.Clean(w.URL),
	}
}

// pageOf is where a citation's catalog record is, or else its DOI; "" for neither.
// A link that a service gave is opened only if it leads to one of the catalogs.
func pageOf(c verify.Citation, doi string) string {
	if c.Work != nil {
		link, err := url.Parse(c.Work.URL)
		if err == nil && link.Scheme == "https" && link.Host == "dblp.org" {
			return link.String()
		}
	}
	if doi == "" {
		return ""
	}
	return (&url.URL{Scheme: "https", Host: "doi.org", Path: "/" + doi}).String()
}

func (s *verifyScreen) actOnRecord(a action, c verify.Citation) tea.Cmd {
	p := cmp.Or(c.Suggested, c.Record) // where the id is wrong, the paper that was meant is the one wanted
	if c.SuggestedFor != "" {          // but its other claims are still to be read in the cited one
		p = c.Record
	}
	doi := c.DOI
	if c.Work != nil {
		doi = cmp.Or(c.Work.DOI, doi)
	}
	opensCatalog := p == nil || c.ID == "" && c.Work != nil && c.Work.Arxiv == nil
	switch page := pageOf(c, doi); {
	case a == actOpen && opensCatalog && page != "":
		return s.open(page)
	case p != nil:
		return s.actOnPaper(a, *p)
	case preprintOf(c) != "":
		return s.fetchPreprint(a, c)
	case a == actCopyID && cmp.Or(doi, page) != "":
		text := words.Clean(cmp.Or(doi, page))
		s.say("Copied %s", text)
		return s.copy(text)
	case a == actFullText && c.ID == "":
		return s.pushSearch().run(library.SearchArgs{Query: c.Label()})
	case c.ID == "":
		s.say("This has no arXiv record to act on; %s searches arXiv for it", s.keys.label(actFullText))
	default:
		s.say("There is no record of %s to act on", c.ID)
	}
	return nil
}

// preprintOf is the arXiv id in a catalog's record; "" if it has none.
func preprintOf(c verify.Citation) string {
	if c.Work == nil {
		return ""
	}
	id, _ := arxiv.ParseID(c.Work.DOI)
	return id.Base
}

// preprintFetched is arXiv's record for a citation, and the action that waited for it.
type preprintFetched struct {
	key    string
	action action
	paper  *paper.Paper
}

func (s *verifyScreen) fetchPreprint(a action, c verify.Citation) tea.Cmd {
	return start(s.shell, &s.fetching, "fetching its record", func(ctx context.Context) (preprintFetched, error) {
		got, err := s.service.Library.Get(ctx, library.GetArgs{IDs: []string{preprintOf(c)}})
		if err != nil {
			return preprintFetched{}, err
		}
		return preprintFetched{c.Key, a, &got.Papers[0]}, nil
	})
}

// usePreprint opens nothing over what the user has gone on to; a keep needs no screen.
func (s *verifyScreen) usePreprint(got preprintFetched, err error) tea.Cmd {
	if err != nil {
		s.complain(err)
		return nil
	}
	for i := 0; s.result != nil && i < len(s.result.Citations); i++ {
		if c := &s.result.Citations[i]; c.Key == got.key {
			c.Record = got.paper
		}
	}
	isOnShow := s.shell.top() == layer(s) || s.shell.top() == nil && s.active == verifyTab
	if got.action != actKeep && (!isOnShow || s.overlay != nil) {
		return nil
	}
	return s.actOnPaper(got.action, *got.paper)
}
