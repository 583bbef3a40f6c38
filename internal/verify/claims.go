package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Claim is a sentence that rests on a citation, beside the paper's closest one.
type Claim struct {
	Place
	Text     string          `json:"text"`    // without its citations
	Written  string          `json:"written"` // with them
	Others   int             `json:"others"`  // the other works that it cites
	Evidence *claim.Evidence `json:"evidence"`
	// MoreEvidence is the next closest sentences.
	MoreEvidence []claim.Evidence `json:"more_evidence"`
	Stance       string           `json:"stance"`
	// Judged says that the local judge has looked, which leaves most claims unjudged all the same.
	Judged bool `json:"judged"`
	// Doubt is the judge's estimate, from 0 to 1, that the paper says the opposite. It is good for an order, and no more.
	Doubt float64 `json:"doubt"`
	// Review is the answer of the user's own model, if one was asked. One that counts decides Stance.
	Review *Review `json:"review"`
	// Support is the share of its words and figures that the evidence has.
	Support float64 `json:"support"`
	// Flags are the codes of the citation's findings that are about this claim.
	Flags    []string `json:"flags"`
	Compared bool     `json:"compared"` // false if no text of the work was at hand
	// Differing is the figures, as written here and in the evidence, that a finding is about.
	Differing []string `json:"-"`

	source      cite.Claim
	closest     []claim.Evidence // by words
	unconfirmed bool             // it has a figure that the paper lacks
	lacksName   bool             // it credits the paper with a name that the paper lacks
	bodyRead    bool             // it was compared with the paper's body too
	onlyNames   bool             // it is shown only if the name proves wrong
}

// moreEvidence is how many sentences a claim keeps after its best.
const moreEvidence = 4

// show sets the claim's evidence from a list that has the best first.
func (c *Claim) show(evidence []claim.Evidence) {
	c.Evidence, c.MoreEvidence, c.Support = nil, []claim.Evidence{}, 0
	if len(evidence) > 0 {
		c.Evidence, c.MoreEvidence, c.Support = &evidence[0], evidence[1:min(len(evidence), 1+moreEvidence)], evidence[0].Support
	}
}

// AllEvidence returns a new list, the best first.
func (c Claim) AllEvidence() []claim.Evidence {
	if c.Evidence == nil {
		return nil
	}
	return append([]claim.Evidence{*c.Evidence}, c.MoreEvidence...)
}

// mostDoubtfulFirst orders claims by the judge's doubt, and where that is equal or absent by the least support.
func mostDoubtfulFirst(a, b Claim) int {
	return cmp.Or(a.tier()-b.tier(), cmp.Compare(b.doubt(), a.doubt()), cmp.Compare(a.Support, b.Support))
}

// doubt is the value to sort by. It puts a claim that the judge has not read before those that it has read and hardly doubts.
func (c Claim) doubt() float64 {
	const unread = 0.1
	if !c.Judged {
		return unread
	}
	return c.Doubt
}

func (c Claim) tier() int {
	switch {
	case len(c.Flags) > 0:
		return 0
	case c.Stance == claim.Supported:
		return 2
	case !c.Compared:
		return 3
	}
	return 1
}

// claimsOf returns the citation's claims, without the text that only names the work.
func claimsOf(c Citation) (claims []Claim) {
	title, authors := c.Cited.Title, c.Cited.Authors
	if read := c.Reference.Title(); c.Status != judge.Verified && read.Chance < cite.Sure && !read.Marked {
		title = "" // it may be a sentence
	} else if title == "" {
		title = read.Text
	}
	if c.Record != nil {
		authors = slices.Concat(authors, c.Record.Authors)
	}
	for _, source := range c.Reference.Claims {
		says := claim.Says(source, title, authors)
		if says || source.Name != "" && c.Status == judge.Exists {
			claims = append(claims, Claim{
				Place:        Place{File: source.File, Line: source.Line, Page: source.Page},
				Text:         source.Text,
				Written:      source.Written,
				Others:       source.Others,
				Stance:       claim.Unjudged,
				MoreEvidence: []claim.Evidence{},
				Flags:        []string{},
				source:       source,
				onlyNames:    !says,
			})
		}
	}
	return claims
}

// citedClaim is a claim with its citation.
type citedClaim struct {
	citation *Citation
	claim    *Claim
}

// claimsWhere returns the claims that pass a test, in the order of the citations.
func (v Result) claimsWhere(passes func(*Citation, *Claim) bool) (found []citedClaim) {
	for i := range v.Citations {
		c := &v.Citations[i]
		for j := range c.Claims {
			if passes(c, &c.Claims[j]) {
				found = append(found, citedClaim{c, &c.Claims[j]})
			}
		}
	}
	return found
}

// weighClaims compares each claim with its paper, and puts the most doubtful first.
func (r *run) weighClaims(ctx context.Context, v *Result) error {
	if err := r.weighPapers(ctx, v); err != nil {
		return err
	}
	if err := r.findOwners(ctx, v); err != nil {
		return err
	}
	for i := range v.Citations {
		c := &v.Citations[i]
		c.Claims = slices.DeleteFunc(c.Claims, func(one Claim) bool { return one.onlyNames && len(one.Flags) == 0 })
		for i := range c.Claims {
			if one := &c.Claims[i]; slices.ContainsFunc(c.Findings, one.quotes) {
				one.Flags = append(one.Flags, "quote")
			}
		}
	}
	v.sortClaims()
	return nil
}

// weighPapers compares the claims with their papers, one paper on each core, so that few bodies are in memory. For a
// work that arXiv lacks it uses the catalog's abstract.
func (r *run) weighPapers(ctx context.Context, v *Result) error {
	groups := v.byRecord()
	toFetch, fetched := r.needingBodies(groups), 0
	workers := fault.OnEveryCore()
	for i, citations := range groups {
		if toFetch[i] {
			progress.Reached(ctx, "reading papers", fetched, len(toFetch))
			fetched++
		}
		body, err := r.bodyFor(ctx, v, citations, toFetch[i])
		if err != nil {
			return cmp.Or(workers.Wait(), err)
		}
		workers.Go(fault.Recovering(func() error {
			p := claim.Read(&citations[0].Record.Paper, body)
			for _, c := range citations {
				c.weigh(p, body != nil)
			}
			return nil
		}))
	}
	for i := range v.Citations {
		if c := &v.Citations[i]; c.Record == nil && c.Work != nil && c.Work.Summary != "" && len(c.Claims) > 0 {
			workers.Go(fault.Recovering(func() error {
				c.weigh(claim.Read(&arxiv.Paper{Title: c.Work.Title, Authors: c.Work.Authors, Abstract: c.Work.Summary}, nil), false)
				return nil
			}))
		}
	}
	return workers.Wait()
}

// byRecord groups the citations that have something to hold against a paper, by the version that they cite.
func (v *Result) byRecord() (groups [][]*Citation) {
	index := map[arxiv.ID]int{}
	for i := range v.Citations {
		c := &v.Citations[i]
		if c.Record == nil || len(c.Claims) == 0 && !c.has("quote") {
			continue
		}
		at, seen := index[c.version()]
		if !seen {
			at, groups = len(groups), append(groups, nil)
			index[c.version()] = at
		}
		groups[at] = append(groups[at], c)
	}
	return groups
}

// version is the one that is cited, or else the record's.
func (c Citation) version() arxiv.ID {
	return arxiv.ID{Base: c.Record.ID.Base, Version: cmp.Or(c.Reference.ID.Version, c.Record.ID.Version)}
}

func (c Citation) has(code string) bool {
	return slices.ContainsFunc(c.Findings, func(f judge.Finding) bool { return f.Code == code })
}

// isOfItsRecord reports whether the text can be about the cited record. If the reference is wrong, that is the one problem to report.
func (c Citation) isOfItsRecord() bool { return !c.Status.Fails() }

// weigh compares the citation's claims with the paper by their words.
func (c *Citation) weigh(p *claim.Paper, hasBody bool) {
	for i := range c.Claims {
		one := &c.Claims[i]
		one.Compared, one.bodyRead = true, hasBody
		one.closest = p.Closest(one.source)
		one.show(slices.DeleteFunc(slices.Clone(one.closest), func(e claim.Evidence) bool { return len(e.Shared) == 0 }))
		if !c.isOfItsRecord() {
			continue
		}
		unconfirmed := p.Unconfirmed(one.source)
		one.unconfirmed = len(unconfirmed) > 0
		one.lacksName = c.Record != nil && p.Lacks(one.source)
		for _, conflict := range p.Conflicts(one.source, unconfirmed) {
			others := slices.DeleteFunc(one.AllEvidence(), func(e claim.Evidence) bool { return e.Text == conflict.Evidence.Text })
			one.show(append([]claim.Evidence{conflict.Evidence}, others...))
			one.Differing = append(one.Differing, conflict.Claimed, conflict.Given)
			c.flag(one, "figure", conflict.Evidence.Text, c.conflictMessage(conflict, hasBody))
		}
	}
}

func (c Citation) conflictMessage(conflict claim.Conflict, hasBody bool) string {
	message := fmt.Sprintf("The text says %s where the paper says %s.", conflict.Claimed, conflict.Given)
	if hasBody {
		return message
	}
	message = fmt.Sprintf("The text says %s where the abstract says %s.", conflict.Claimed, conflict.Given)
	if c.Record != nil && c.version().Version < c.Record.ID.Version {
		message += fmt.Sprintf(" That is the abstract of v%d; the cited v%d may differ.", c.Record.ID.Version, c.version().Version)
	}
	return message
}

func (c *Citation) flag(one *Claim, code, actual, message string) {
	source := ""
	if c.Record == nil {
		source = c.Work.Source
	}
	one.Flags = append(one.Flags, code)
	c.Findings = append(c.Findings, judge.Finding{
		Code:    code,
		Level:   judge.Warning,
		Message: message,
		Cited:   one.Text,
		Actual:  actual,
		Source:  source,
		File:    one.File,
		Line:    one.Line,
	})
}

// flagName reports that the claim's method belongs to owner. This replaces the vaguer finding that the text is unrelated.
func (s citedClaim) flagName(owner *arxiv.Paper) {
	c, name := s.citation, s.claim.source.Name
	c.Findings = slices.DeleteFunc(c.Findings, func(f judge.Finding) bool { return f.Code == "unrelated" })
	where := "this paper's abstract does not mention it"
	if s.claim.bodyRead {
		where = "this paper does not mention it"
	}
	c.flag(s.claim, "name", tex.ToUnicode(c.Record.Title), fmt.Sprintf("%s is the method of %s, and %s.", name, owner.ID.Base, where))
	if c.Suggested == nil {
		c.Suggested, c.SuggestedFor = &paper.Paper{Paper: *owner}, name
	}
}
