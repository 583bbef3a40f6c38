package verify

import (
	"context"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Preprint is the arXiv paper of a bibliography entry that gives no id.
type Preprint struct {
	Place
	Reference *cite.Reference
	Title     string // as cited
	ID        string // "" if none is certain
	Reason    string // why there is no ID
	Outage    error  // set in place of Reason if arXiv could not be asked
}

// FindPreprints looks by title in the library, and then on arXiv. An outage is no error.
// arXiv is not asked about what a verification would not look up, such as unpublished work.
func (v *Verifier) FindPreprints(ctx context.Context, documents []cite.Document) ([]Preprint, error) {
	r := newRun(v, documents)
	var all []Preprint
	for i := range documents {
		d := &documents[i]
		for j, ref := range d.WithoutID {
			all = append(all, Preprint{Place: placeIn(d, ref.Place), Reference: &d.WithoutID[j], Title: judge.TitleToFind(ref)})
		}
	}
	open := func(online bool) (titles []string) {
		for i := range all {
			r.settle(&all[i])
			if online && skipReason(*all[i].Reference) != "" {
				continue
			}
			if all[i].ID == "" && all[i].Title != "" {
				titles = append(titles, all[i].Title)
			}
		}
		return titles
	}
	if err := r.findAll(ctx, open(false), false); err != nil {
		return nil, err
	}
	titles := open(true)
	for _, title := range titles {
		delete(r.titled, judge.TitleKey(title)) // the library cannot rule a paper out
	}
	if err := r.findEach(ctx, titles); err != nil {
		return nil, err
	}
	for i := range all {
		if all[i].ID == "" {
			r.settle(&all[i])
		}
	}
	return all, nil
}

// findEach searches arXiv for the titles, and gives a request of its own to each that others may have crowded out of an answer.
func (r *run) findEach(ctx context.Context, titles []string) error {
	var long, short []string
	for _, title := range titles {
		if len(strings.Fields(title)) >= distinctiveWords {
			long = append(long, title)
		} else {
			short = append(short, title)
		}
	}
	for _, group := range [][]string{long, short} {
		if err := r.findAll(ctx, group, true); err != nil {
			return err
		}
		for _, title := range group {
			if _, answered := r.titled[judge.TitleKey(title)]; answered || len(group) == 1 {
				continue
			}
			if err := r.findAll(ctx, []string{title}, true); err != nil {
				return err
			}
		}
	}
	return nil
}

// settle sets p.ID to the one paper that has the entry's title and all of its authors, or else says why there is none.
func (r *run) settle(p *Preprint) {
	key := judge.TitleKey(p.Title)
	hits, answered := r.titled[key]
	var titled, agreeing []string
	for _, w := range hits {
		id := w.Arxiv.ID.Base
		if judge.TitleKey(w.Title) != key || slices.Contains(titled, id) {
			continue
		}
		titled = append(titled, id)
		if names.Compare(p.Reference.Authors.FillUndecoded(w.Authors), w.Authors).Agrees() {
			agreeing = append(agreeing, id)
		}
	}
	p.Reason, p.Outage = "", nil
	switch {
	case p.Title == "":
		p.Reason = "it gives no title"
	case len(agreeing) == 1:
		p.ID = agreeing[0]
	case len(agreeing) > 1:
		p.Reason = "several papers have its title and authors: " + words.Some(agreeing)
	case len(titled) > 0 && len(p.Reference.Authors.Names) == 0:
		p.Reason = "it names no author to confirm that it is " + words.Some(titled)
	case skipReason(*p.Reference) != "":
		p.Reason = "arXiv was not asked about it (" + skipReason(*p.Reference) + ")"
	case r.config.Offline:
		p.Outage = library.ErrOffline
	case r.outage != nil && (!answered || len(hits) > 0): // the hits may be the library's
		p.Outage = r.outage
	case len(titled) > 0:
		p.Reason = "its authors differ from those of " + words.Some(titled)
	case !answered:
		p.Reason = "its title is too common to search for"
	default:
		p.Reason = "arXiv has no paper with its title"
	}
}
