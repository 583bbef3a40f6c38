package verify

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
)

// The share of the shorter passage's words that a like one has. With no id, the words alone must show that the work is the same.
const (
	likeWithID    = 0.6
	likeWithoutID = 0.85
)

// sourceOf is a digest of the documents, in any order.
func sourceOf(documents []cite.Document) string {
	digests := make([]string, len(documents))
	for i, d := range documents {
		digests[i] = string(d.Digest[:])
	}
	slices.Sort(digests)
	sum := sha256.Sum256([]byte(strings.Join(digests, "")))
	return hex.EncodeToString(sum[:16])
}

// LoadDecisions gives each citation its stored decision, and the result those on its files that no citation took.
func (v *Verifier) LoadDecisions(ctx context.Context, result *Result) error {
	_, err := v.attachDecisions(ctx, result)
	return err
}

// attachDecisions finds a decision by the same words in any document, or else by like words in
// its own. It returns the citations whose decision holds, and is stored with an older state of their file.
func (v *Verifier) attachDecisions(ctx context.Context, result *Result) (moved []*Citation, err error) {
	decisions, err := decodeDecisions(v.store.Decisions(ctx))
	if len(decisions) == 0 {
		return nil, err
	}
	taken := map[string]bool{}
	take := func(c *Citation, d CitationDecision) {
		c.TakeDecision(d)
		taken[d.Key] = true
		if c.Lapsed == "" && c.path != "" && d.File == c.path && (d.Source != c.source || d.Passage != c.Reference.Passage) {
			moved = append(moved, c)
		}
	}
	exact := map[string]CitationDecision{}
	for _, d := range slices.Backward(decisions) {
		exact[d.Key] = d
		exact[wordsOf(d.Subject)] = d
	}
	open := map[string][]*Citation{} // by id
	for i := range result.Citations {
		c := &result.Citations[i]
		if d, found := exact[c.Key]; found {
			take(c, d)
		} else if d, found := exact[wordsOf(c.subject())]; found {
			take(c, d)
		} else {
			open[c.paperID()] = append(open[c.paperID()], c)
		}
	}
	result.Detached = nil
	for _, d := range decisions {
		if taken[d.Key] || d.Decision == (Decision{}) {
			continue
		}
		if at := mostSimilar(d, open[d.ID]); at >= 0 {
			take(open[d.ID][at], d)
			open[d.ID] = slices.Delete(open[d.ID], at, at+1)
		} else if result.mayCite(d) {
			result.Detached = append(result.Detached, d)
		}
	}
	return moved, nil
}

func wordsOf(s Subject) string {
	return s.ID + "\n" + letters(s.Passage) + "\n" + letters(strings.Join(slices.Sorted(slices.Values(s.Sentences)), " "))
}

// mayCite reports whether the decision's citation would be among the result's, if it were still in its file.
func (v Result) mayCite(d CitationDecision) bool {
	return d.File != "" && (v.All || d.ID != "") && slices.ContainsFunc(v.Documents, func(doc cite.Document) bool { return doc.Path == d.File })
}

// mostSimilar returns the index of the citation in the decision's own document whose passage is most like its one, or -1.
func mostSimilar(d CitationDecision, citations []*Citation) int {
	least := likeWithID
	if d.ID == "" {
		least = likeWithoutID
	}
	old := wordSet(d.Passage)
	at, best := -1, 0.0
	for i, c := range citations {
		if c.path != d.File && c.source != d.Source {
			continue
		}
		now := wordSet(c.Reference.Passage)
		shared := float64(words.Shared(old, now))
		if likeness := shared / float64(len(old)+len(now)); shared >= least*float64(min(len(old), len(now))) && likeness > best {
			at, best = i, likeness
		}
	}
	return at
}

func wordSet(text string) map[string]bool { return words.Set(words.Spaced(text)) }

// settleDecisions brings the stored decisions up to date with a finished result, so that they outlast the next edit or reader too.
func (v *Verifier) settleDecisions(ctx context.Context, result *Result) error {
	if err := v.migrateDecisions(ctx, result); err != nil {
		return err
	}
	moved, err := v.attachDecisions(ctx, result)
	if len(moved) == 0 {
		return err
	}
	keys := make([]string, len(moved))
	for i, c := range moved {
		keys[i] = c.Key
	}
	_, err = v.editDecisions(ctx, keys, nil, func(i int, d *CitationDecision) {
		now := moved[i].subject()
		if !holds(*d, now) {
			return
		}
		// An outage may hide a problem that the person has seen.
		for _, old := range d.Problems {
			if !slices.ContainsFunc(now.Problems, func(p SeenProblem) bool { return p.Code == old.Code }) {
				now.Problems = append(now.Problems, old)
			}
		}
		d.Subject = now
	})
	return err
}
