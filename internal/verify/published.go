package verify

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/plainjson"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Publication is the version at a venue of a cited preprint, or nil.
func (c Citation) Publication() *paper.Publication { return c.publicationAs(c.Fixes.Published) }

func (c Citation) publicationAs(w *paper.Work) *paper.Publication {
	if w == nil {
		return nil
	}
	p := export.PublicationOf(*w)
	if p != nil && judge.TitleKey(w.Title) != judge.TitleKey(c.Cited.Title) {
		p.Title = w.Title
	}
	return p
}

// PublicationCaveats is what a person should look at before citing the Publication.
// Authors are left to them, since catalogs shorten, reorder and misspell names.
func (c Citation) PublicationCaveats(name string) (notes []string) {
	w, cited := c.Fixes.Published, c.Reference.Authors
	if !cited.EtAl && len(cited.Names) > 0 && len(w.Authors) > 0 && len(cited.Names) != len(w.Authors) {
		notes = append(notes, fmt.Sprintf("%s names %s, and its published version %d: compare them with %s",
			name, words.Count(len(cited.Names), "author"), len(w.Authors), w.URL))
	}
	for _, f := range c.Findings {
		if f.Code == "retracted" {
			notes = append(notes, name+": "+f.Message)
		}
	}
	return notes
}

// Publications is what the catalogs say of some papers.
type Publications struct {
	Papers    []paper.Paper // as given, with a Publication where one was found
	Unchecked []string      // the ids of those that may have one all the same
	Notes     []string
}

// FindPublished asks the catalogs where preprints have appeared, unless the user's entry says so. An outage is no error.
func (v *Verifier) FindPublished(ctx context.Context, papers []paper.Paper) (Publications, error) {
	d := cite.Document{Name: "shortlist"}
	var places []int
	for i, p := range papers {
		if p.ID.IsArxiv() && p.EntryVenue == "" {
			d.References, places = append(d.References, referenceTo(p)), append(places, i)
		}
	}
	result, err := v.VerifyWith(ctx, []cite.Document{d}, Options{All: true})
	if err != nil {
		return Publications{}, err
	}
	found := Publications{Papers: slices.Clone(papers)}
	for n, c := range result.Citations {
		i := places[n]
		found.Papers[i].Publication = c.Publication()
		switch {
		case found.Papers[i].Publication != nil:
			found.Notes = append(found.Notes, c.PublicationCaveats(c.ID)...)
		case result.CatalogsMissing, c.Status == judge.Unchecked:
			found.Unchecked = append(found.Unchecked, c.ID)
		}
	}
	if len(found.Unchecked) > 0 {
		found.Notes = append(found.Notes, result.Notes...)
	}
	return found, nil
}

// referenceTo makes a reference to a paper. It includes the DOI that the authors told arXiv, which finds a journal
// outside computer science.
func referenceTo(p paper.Paper) cite.Reference {
	return cite.Reference{
		Written:     p.ID.Base,
		ID:          p.ID.Latest(),
		DOI:         cmp.Or(p.DOIs...),
		Titles:      []cite.Title{{Text: tex.Plain(p.Title), Chance: cite.InField}},
		IsRecord:    true,
		Authors:     names.ListOf(names.Display(p.Authors)...),
		AuthorsSure: true,
	}
}

// Summary counts the papers, and never takes one that could not be checked for unpublished.
func (p Publications) Summary() string {
	published, own := 0, 0
	for _, one := range p.Papers {
		if one.Publication != nil {
			published++
		} else if !one.ID.IsArxiv() || one.EntryVenue != "" {
			own++
		}
	}
	text := fmt.Sprintf("Found the published version of %s of %s.", words.Number(published), words.Count(len(p.Papers)-own, "paper"))
	if own > 0 {
		text += " Cited as in your own entries: " + words.Count(own, "other") + "."
	}
	if len(p.Unchecked) > 0 {
		text += fmt.Sprintf(" Could not check %s: %s.", words.Number(len(p.Unchecked)), words.Some(p.Unchecked))
	}
	return text
}

// A paper stays published, so what was found of that is kept for long.
const (
	publicationKind = "publication"
	publicationAge  = 365 * 24 * time.Hour
)

// remember stores where the cited preprints have appeared, for KnownPublished.
func (v *Verifier) remember(ctx context.Context, result Result) error {
	var answers []store.Answer
	for _, c := range result.Citations {
		if p := c.publicationAs(c.published); p != nil && c.Record != nil {
			answers = append(answers, store.Answer{Question: c.Record.ID.Base, Text: string(plainjson.Compact(p)), Age: publicationAge})
		}
	}
	if len(answers) == 0 {
		return nil
	}
	return v.store.SaveAnswers(ctx, publicationKind, answers)
}

// KnownPublished gives each paper the Publication that an earlier verification found. It makes no request.
func (v *Verifier) KnownPublished(ctx context.Context, papers []paper.Paper) ([]paper.Paper, error) {
	known, err := v.store.Answers(ctx, publicationKind, store.BaseIDs(paper.Records(papers)))
	papers = slices.Clone(papers)
	for i := range papers {
		if text, isKnown := known[papers[i].ID.Base]; isKnown && papers[i].EntryVenue == "" {
			err = cmp.Or(err, json.Unmarshal([]byte(text), &papers[i].Publication))
		}
	}
	return papers, err
}
