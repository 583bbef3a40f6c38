package verify

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Fingerprint is a digest of the id and of what is said of it. Code scanning follows a citation by it.
func (c Citation) Fingerprint() string {
	sum := c.digest()
	return hex.EncodeToString(sum[:])
}

type digest = [16]byte

func (c Citation) digest() digest { return digestOf(c.ID, c.Reference.Passage+c.citingText()) }

// digestOf must not change: stores of formats 4 and 5 know a decision by it alone.
func digestOf(id, said string) digest {
	sum := sha256.Sum256([]byte(id + "\n" + strings.Join(words.Split(said), " ")))
	return digest(sum[:16])
}

// citingText is the first sentences that cite its number, each after a space.
func (c Citation) citingText() (text string) {
	for _, sentence := range c.Reference.Sentences {
		text += " " + sentence.Text
	}
	return text
}

// subject returns what a decision on the citation is about.
func (c Citation) subject() Subject {
	s := Subject{ID: c.paperID(), File: c.path, Passage: c.Reference.Passage, Source: c.source, Sentences: []string{}, Problems: []SeenProblem{}}
	for _, one := range c.Claims {
		if !one.source.Elsewhere {
			s.Sentences = append(s.Sentences, one.Text)
		}
	}
	if len(s.Sentences) == 0 && c.Status == judge.Exists { // with no title to go by, any word may matter
		s.Sentences = append(s.Sentences, s.Passage)
	}
	for _, sentence := range c.Reference.Sentences {
		s.Sentences = append(s.Sentences, sentence.Text)
	}
	if c.Status == judge.NotFound || c.Status == judge.Invalid || c.Status == judge.Unlisted {
		s.Problems = append(s.Problems, SeenProblem{Code: "absent", Cited: c.Cited.Title})
	}
	for _, f := range c.Findings {
		if f.Level != judge.Note {
			s.Problems = append(s.Problems, SeenProblem{Code: f.Code, Cited: f.Cited})
		}
	}
	return s
}

func (c Citation) paperID() string { return cmp.Or(c.Reference.ID.Base, c.ID) }

// TakeDecision shows a stored decision on the citation. The note always stays; the decision only while it holds.
func (c *Citation) TakeDecision(d CitationDecision) {
	c.Key, c.Decision, c.Lapsed = d.Key, d.Decision, ""
	if !holds(d, c.subject()) {
		c.Decision.Decision, c.Lapsed = "", d.Decision.Decision
	}
}

// holds reports whether a decision still applies. A confirmation covers only the sentences and problems that were
// shown; a rejection lasts until all that may have caused it has gone.
func holds(d CitationDecision, now Subject) bool {
	unchanged := d.Source == now.Source
	isOldProblem := func(p SeenProblem) bool {
		return slices.ContainsFunc(d.Problems, func(old SeenProblem) bool {
			return old.Code == p.Code && (unchanged || sameWords(old.Cited, p.Cited))
		})
	}
	isOldSentence := func(text string) bool {
		return unchanged || slices.ContainsFunc(d.Sentences, func(old string) bool { return sameWords(old, text) })
	}
	switch {
	case d.Decision.Decision == Confirmed:
		return all(now.Problems, isOldProblem) && all(now.Sentences, isOldSentence)
	case unchanged, sameWords(d.Passage, now.Passage) && all(now.Sentences, isOldSentence):
		return true
	case len(d.Problems) > 0:
		return slices.ContainsFunc(now.Problems, isOldProblem)
	}
	return slices.ContainsFunc(now.Sentences, isOldSentence)
}

func all[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// sameWords ignores case, punctuation and where words are broken, but not a decimal point or a sign.
func sameWords(a, b string) bool { return letters(a) == letters(b) }

var meaningful = lazyregexp.New(`(?:\B[-−])?\d+(?:[.,]\d+)*|\pL+|[<>=≤≥≠≈%+±]`)

func letters(text string) string {
	return strings.Join(meaningful.FindAllString(words.Fold(text), -1), "")
}

// DecisionChange is what a person does to citations. A nil field stays as it is.
type DecisionChange struct {
	Decision *string
	Note     *paper.NoteEdit
}

// Decided is a change that is on disk.
type Decided struct {
	Edits    []DecisionEdit
	BothKept bool // a note had been changed elsewhere
}

// Decide stores a change for every citation, or for none.
func (v *Verifier) Decide(ctx context.Context, citations []Citation, change DecisionChange) (done Decided, err error) {
	if change.Note != nil {
		if err := change.Note.Check(); err != nil {
			return done, err
		}
	}
	keys := make([]string, len(citations))
	for i, c := range citations {
		keys[i] = c.Key
	}
	done.Edits, err = v.editDecisions(ctx, keys, nil, func(i int, d *CitationDecision) {
		d.Date = v.now().UTC().Truncate(time.Second)
		if change.Decision != nil || d.Passage == "" {
			d.Subject = citations[i].subject()
		}
		d.Decision.Decision = *cmp.Or(change.Decision, &d.Decision.Decision)
		if change.Note != nil {
			text, both := paper.MergeNote(change.Note.Base, change.Note.Text, d.Note)
			d.Note = text
			done.BothKept = done.BothKept || both
		}
	})
	return done, err
}

// Undo takes a change back, and keeps what another process has done since.
func (v *Verifier) Undo(ctx context.Context, change Decided) (done Decided, err error) {
	edits := slices.Clone(change.Edits)
	slices.Reverse(edits) // two citations may share a decision
	keys := make([]string, len(edits))
	for i, e := range edits {
		keys[i] = e.After.Key
	}
	done.Edits, err = v.editDecisions(ctx, keys, nil, func(i int, d *CitationDecision) {
		before, after := edits[i].Before, edits[i].After
		if d.Decision.Decision == after.Decision.Decision {
			d.Decision.Decision = before.Decision.Decision
			if before.Passage != "" {
				d.Subject, d.Date = before.Subject, before.Date
			}
		}
		text, both := paper.UndoNote(before.Note, after.Note, d.Note)
		d.Note = text
		done.BothKept = done.BothKept || both
	})
	return done, err
}

// Decisions lists all that the user has decided or noted, the latest first. Last come those whose citation is not known.
func (v *Verifier) Decisions(ctx context.Context) ([]CitationDecision, error) {
	decisions, err := decodeDecisions(v.store.Decisions(ctx))
	if err != nil {
		return nil, err
	}
	digests, err := decodeDecisions(v.store.DigestDecisions(ctx))
	isBlank := func(d CitationDecision) bool {
		return d.Decision == Decision{}
	}
	return slices.DeleteFunc(append(decisions, digests...), isBlank), err
}
