package agentmode

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/report/view"
	"github.com/papersift/papersift/internal/text/plainjson"
	"github.com/papersift/papersift/internal/text/words"
)

const (
	// maxAuthors keeps a collaboration's paper from filling a structured result.
	maxAuthors = 30
	// maxFieldChars bounds a title, a comment or a journal reference.
	maxFieldChars = 1000
)

var markWords = map[paper.Mark]string{
	paper.Kept:      "the user kept it",
	paper.Dismissed: "the user dismissed it",
	paper.Proposed:  "proposed to the user",
}

func (p *page) heading(v paper.Paper, authors int, more ...string) {
	standing := string(v.Standing())
	switch v.Standing() {
	case arxiv.Preprint, arxiv.Unknown:
		standing = "" // it only means that no venue is known
	case arxiv.Withdrawn:
		standing = "APPEARS WITHDRAWN"
		p.warnings = append(p.warnings, v.ID.String()+" appears withdrawn.")
	}
	facts := []string{v.ID.String(), paper.Date(v.Paper, "2006-01"), v.PrimaryCategory, standing, markWords[v.Mark]}
	if !v.ID.IsArxiv() {
		facts = append(facts, "no arXiv id")
	}
	facts = append(facts, more...)
	facts = slices.DeleteFunc(facts, func(s string) bool { return s == "" })
	p.line("\n%s", strings.Join(facts, " | "))
	p.quote("", v.Title)
	p.quote("by ", paper.Byline(v.Authors, authors))
	p.impact(v)
}

// papers writes as many as fit, withholds the rest, and returns those written.
func (p *page) papers(papers []paper.Paper, write func(paper.Paper)) (shown []paper.Paper) {
	if len(papers) > 0 {
		p.dataFollows()
		p.impacts = p.lookUp(papers)
	}
	p.items(len(papers), func(i int) {
		shown = append(shown, p.bounded(papers[i]))
		write(shown[i])
	})
	for _, v := range papers[len(shown):] {
		p.withheld = append(p.withheld, v.ID.String())
	}
	return shown
}

// bounded cuts the fields that have no segments.
func (p *page) bounded(v paper.Paper) paper.Paper {
	for _, field := range []*string{&v.Title, &v.Comment, &v.JournalRef, &v.EntryVenue} {
		*field = p.shorten(*field, maxFieldChars)
	}
	v.Note = p.shorten(v.Note, maxQuotedChars)
	v.Highlights = p.boundedHighlights(v.Highlights)
	return v
}

// boundedHighlights returns the first of a paper's highlights, cut so that the paper fits a page.
func (p *page) boundedHighlights(all []paper.Highlight) (some []paper.Highlight) {
	const mostBytes, bytesEach = 8000, 120
	size := 0
	for _, h := range all {
		h.Text, h.Note, h.Section = p.shorten(h.Text, maxFieldChars), p.shorten(h.Note, maxFieldChars), p.shorten(h.Section, 100)
		if size += len(h.Text+h.Note+h.Section) + bytesEach; size > mostBytes && !p.whole && len(some) > 0 {
			break
		}
		some = append(some, h)
	}
	return some
}

// trim cuts the long fields of a paper's structured form, and drops the abstract if the text has none.
func (p *page) trim(v *paper.View, keepAbstract bool) {
	if p.whole || v == nil {
		return
	}
	if len(v.Authors) > maxAuthors {
		p.warnings = append(p.warnings, fmt.Sprintf("%s has %s, of whom %d are listed.", v.ID, words.Count(len(v.Authors), "author"), maxAuthors))
		v.Authors = v.Authors[:maxAuthors]
	}
	for _, field := range []*string{&v.Title, &v.Comment, &v.JournalRef, &v.EntryVenue} {
		*field = words.Shorten(*field, maxFieldChars)
	}
	if !keepAbstract {
		v.Abstract, v.AbstractTruncated = "", true
	}
}

func (p *page) trimAll(views []paper.View, keepAbstracts bool) {
	for i := range views {
		p.trim(&views[i], keepAbstracts)
	}
}

// missing warns of ids that gave no paper, and returns them cut to a sensible length.
func (p *page) missing(consequence string, ids []string) (short []string) {
	for _, id := range ids {
		short = append(short, p.shorten(id, 60))
	}
	if len(short) > 0 {
		p.warn("Missing, so %s: %s", consequence, words.Clean(strings.Join(short, ", ")))
	}
	return short
}

func writeSearch(p *page, r library.SearchResult) *view.Search {
	if r.ByExample { // the model gave none of its words, and cannot correct them
		r.SearchQuery = p.shorten(r.SearchQuery, 100)
	} else {
		p.line("Sent as: %s (strategy: %s)", words.Shorten(r.SearchQuery, sentChars(r)), r.Strategy)
	}
	p.notes(&r.Notes)
	if r.Total == 0 && r.ByExample {
		p.warn("That is not evidence that no related work exists. Drop any filters, name other papers, or search by words.")
	} else if r.Total == 0 && !r.ByID() {
		p.warn("That is not evidence that no such work exists. Try fewer or other terms, put synonyms in any_of, and drop categories, ml_only, field and dates.")
	}
	summary := summaryOf(r)
	if len(r.Papers) > 0 {
		r.Papers = p.hits(r)
	}
	if len(r.Papers) > 0 {
		summary = summaryOf(r)
	}
	p.headline("%s", summary)
	v := view.OfSearch(r, paper.Paper.View)
	v.Query, v.SearchQuery = p.shorten(v.Query, 1000), p.shorten(v.SearchQuery, 1000)
	p.trimAll(v.Papers, true)
	p.addImpacts(v.Papers, r.Papers)
	return v
}

// summaryOf says which part of a list of related papers this is, since an agent pages through one.
func summaryOf(r library.SearchResult) string {
	switch {
	case r.ByExample && r.Total == 0:
		return "No related papers to list."
	case !r.ByExample || len(r.Papers) == r.Total:
		return r.Summary()
	case len(r.Papers) == 0:
		return fmt.Sprintf("%s Offset %d is past their end.", r.Summary(), r.Offset)
	}
	return fmt.Sprintf("%s These are %d-%d.", r.Summary(), r.Offset+1, r.Offset+len(r.Papers))
}

func (p *page) hits(r library.SearchResult) (shown []paper.Paper) {
	if r.ByExample {
		p.warn(`These are related by words or citations, and may not be on the subject: check each. "Your papers" are those in like.`)
	} else if r.Approximate() {
		p.warn("These do not all have the words as asked: check each for relevance, and tell the user that the match was approximate.")
	}
	shown = p.papers(r.Papers, func(v paper.Paper) {
		how := r.Match(v).String()
		p.heading(v, 1, how)
		p.quote("Why: ", strings.Join(r.Why[v.ID.Base], "; "))
		p.quote("", r.Gist(v, len(" | ")+len(how)))
	})
	p.line("")
	truncated := func(v paper.Paper) bool {
		_, cut := r.Opening(v)
		return cut
	}
	if slices.ContainsFunc(shown, truncated) {
		p.warn("Abstracts ending in … are truncated: read them with arxiv_get before relying on them.")
	}
	p.nextPage(r.Offset, len(shown), r.Total)
	if note := r.LooserNote(`repeat with match "ranked"`); note != "" {
		p.warn("%s", note)
	}
	return shown
}

// sentChars gives the whole query room only where a model may have to correct it.
func sentChars(r library.SearchResult) int {
	if r.Strategy == library.StrategyRanked && r.Total > 0 {
		return 100
	}
	return 300
}

func (p *page) nextPage(offset, shown, total int) {
	switch {
	case len(p.withheld) > 0 && shown == 0:
		p.warn("%s is too long to show; read it with arxiv_get and max_chars, or go on with offset %d.", p.withheld[0], offset+1)
	case len(p.withheld) > 0:
		p.warn("Only the first %d fit, and the rest do not count as shown. For those, repeat with offset %d.", shown, offset+shown)
	case offset+shown < total:
		p.warn("For more, repeat with offset %d.", offset+shown)
	}
}

// fetched is papers by id, either as records or as BibTeX entries.
type fetched struct {
	library.GetResult
	asEntries bool
}

func writeGet(p *page, r fetched) *view.Get {
	p.outcome = r.Outcome()
	r.Missing = p.missing("do not cite", r.Missing)
	p.notes(&r.Notes)
	r.Papers = p.papers(r.Papers, func(v paper.Paper) {
		if r.asEntries {
			p.entry(v, r.BibTeX(v))
		} else {
			p.abstract(v, r.Segment(v))
		}
	})
	if len(p.withheld) > 0 {
		rest := map[string]any{"ids": p.withheld}
		if r.asEntries {
			rest["bibtex"] = true
		} else if len(r.Papers) == 0 {
			rest["max_chars"] = maxQuotedChars
		}
		p.warn("\nOnly the first %d fit, and the rest do not count as read. For those, call arxiv_get %s", len(r.Papers), plainjson.Compact(rest))
	}
	p.headline("%d of %s returned (source: %s).", len(r.Papers), words.Count(r.Requested, "paper"), r.Source)
	v := view.OfGet(r.GetResult, paper.Paper.View)
	p.trimAll(v.Papers, !r.asEntries)
	if !r.asEntries {
		p.addImpacts(v.Papers, r.Papers)
	}
	return v
}

func (p *page) abstract(v paper.Paper, segment library.Segment) {
	p.heading(v, 8)
	p.quote("Comment: ", v.Comment)
	p.quote("Journal: ", cmp.Or(v.JournalRef, v.EntryVenue))
	if v.Publication != nil {
		p.quote("Published at: ", check.Venue(*v.Publication))
	}
	p.quote("DOI: ", strings.Join(v.DOIs, " "))
	p.quote("Abstract: ", segment.Text)
	if segment.Number < segment.Total {
		p.warn("Segment %d of %d of %s; for the next, repeat with segment %d.", segment.Number, segment.Total, v.ID, segment.Number+1)
	} else if segment.Total > 1 && segment.Number == segment.Total {
		p.line("Segment %d of %d.", segment.Number, segment.Total)
	}
}

func (p *page) entry(v paper.Paper, bibtex string) {
	p.line("")
	if v.Standing() == arxiv.Withdrawn {
		p.warn("%s appears withdrawn.", v.ID)
	}
	p.quote("Already in the user's bibliography as: ", v.BibKey)
	for line := range strings.Lines(bibtex) {
		p.quote("", line)
	}
}

func writeShortlist(p *page, r check.ShortlistResult) *view.Shortlist {
	p.outcome = r.Outcome
	switch kept := r.Total - r.Pending; {
	case r.Proposing:
		p.warn("Proposals wait in the user's Shortlist tab. A paper that they already kept or dismissed stays so.")
	case kept == 0:
		p.warn("The user has kept no such papers. Without a tag you get all that they kept; with propose you can suggest some.")
	default:
		p.warn("The user kept %s. For an abstract, use arxiv_get.", words.Count(kept, "paper"))
	}
	if len(r.Others) > 0 {
		p.quote("The project: ", r.Project.Name)
		p.quote("The user's other projects: ", words.Some(r.Others))
	}
	p.quote("The project's question: ", r.Project.Question)
	if r.Pending > 0 {
		p.warn("Listed last: %s on which the user has not yet decided.", words.Count(r.Pending, "proposal"))
	}
	r.Missing = p.missing("not proposed", r.Missing)
	p.notes(&r.Notes)
	highlighted := map[arxiv.ID]int{}
	for _, v := range r.Papers {
		highlighted[v.ID] = len(v.Highlights)
	}
	r.Papers = p.papers(r.Papers, func(v paper.Paper) {
		p.heading(v, 1)
		p.quote("Tags: ", strings.Join(v.Tags, ", "))
		p.quote("The user's note: ", v.Note)
		for _, h := range v.Highlights {
			p.quote("The user highlighted: ", h.Text+" ("+cmp.Or(h.Section, "no section")+")")
			p.quote("Their remark: ", h.Note)
		}
		if more := highlighted[v.ID] - len(v.Highlights); more > 0 {
			p.warn("%s has %d more highlights, which are not listed.", v.ID, more)
		}
		if v.Mark == paper.Proposed && !r.Proposing {
			p.quote("Proposed because: ", v.Reason)
		}
	})
	p.line("")
	if shown := len(r.Papers); !r.Proposing {
		p.nextPage(r.Offset, shown, r.Total)
	} else if shown < r.Total {
		p.warn("%d more were proposed, and are not listed.", r.Total-shown)
	}
	v := view.OfShortlist(r)
	p.trimAll(v.Papers, false)
	p.addImpacts(v.Papers, r.Papers)
	return v
}
