package verify

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/ui/internal/action"
	"github.com/papersift/papersift/ui/internal/kit"
	"github.com/papersift/papersift/ui/internal/triage"
)

// recordActions are for the work that a citation names, and not for the citation.
var recordActions = []action.Action{action.Keep, action.Open, action.OpenPDF, action.CopyID, action.CopyBibTeX, action.Cite, action.FullText, action.SavePDF, action.CitedBy}

// record is a catalog's side of a comparison, as text that is safe to draw.
type record struct{ where, title, authors, facts, link string }

// recordsOf returns a citation's records: arXiv's first if an id was cited, and otherwise last.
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
		r.where = "In the cache"
	}
	r.facts = kit.JoinDots(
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
		facts:   words.Clean(kit.JoinDots(facts...)),
		link:    words.Clean(w.URL),
	}
}

// pageOf returns the address of a citation's catalog record, or else of its DOI, or "".
// A link that a service gave is used only if it leads to one of the catalogs.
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

func (s *Screen) actOnRecord(a action.Action, c verify.Citation) {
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
	case a == action.Open && opensCatalog && page != "":
		s.Send(kit.OpenURL(page))
	case p != nil && p == c.Record && a == action.FullText:
		s.Send(kit.OpenText{Paper: *p, Sentence: s.sentenceOnShow()})
	case p != nil:
		triage.Act(s.Env, a, *p)
	case preprintOf(c) != "":
		s.fetchPreprint(a, c)
	case a == action.CopyID && cmp.Or(doi, page) != "":
		s.Copy(words.Clean(cmp.Or(doi, page)))
	case a == action.FullText && c.ID == "":
		s.Send(kit.OpenSearch(c.Label()))
	case c.ID == "":
		s.Say("This has no arXiv record to act on; %s searches arXiv for it", s.Keys.Label(action.FullText))
	default:
		s.Say("There is no record of %s to act on", c.ID)
	}
}

// preprintOf returns the arXiv id in a catalog's record, or "".
func preprintOf(c verify.Citation) string {
	if c.Work == nil {
		return ""
	}
	id, _ := arxiv.ParseID(c.Work.DOI)
	return id.Base
}

// fetchPreprint gets arXiv's record for a citation, and then does the action. If the
// user has gone elsewhere meanwhile, only a keep is still done.
func (s *Screen) fetchPreprint(a action.Action, cited verify.Citation) {
	triage.FetchRecord(s.Env, &s.fetching, "fetching its record", preprintOf(cited), func(p paper.Paper, err error) {
		if err != nil {
			s.Fail(err)
			return
		}
		for i := 0; s.result != nil && i < len(s.result.Citations); i++ {
			if c := &s.result.Citations[i]; c.Key == cited.Key {
				c.Record = &p
			}
		}
		if a == action.Keep {
			triage.Act(s.Env, a, p)
		} else {
			s.Send(kit.IfShown{Screen: s, Do: func() { triage.Act(s.Env, a, p) }})
		}
	})
}
