package verify

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/stored"
	"github.com/papersift/papersift/internal/text/words"
)

// key identifies a citation by its id and what is said of it, so that a decision outlives edits
// elsewhere in the document. It lapses when the citation changes, or a new claim on it is flagged.
func (c Citation) key() string {
	said := c.said()
	for _, one := range c.Claims {
		if len(one.Flags) > 0 && one.source.Elsewhere {
			said += " " + one.Text
		}
	}
	return keyPrefix + digestOf(c.ID, said)
}

// Fingerprint lets code scanning follow a citation from one run to the next.
func (c Citation) Fingerprint() string { return digestOf(c.ID, c.said()) }

// keyPrefix tells these keys from the unprefixed ones that olderkeys.go looks for.
const keyPrefix = "2-"

// said is the passage, and the first sentences that cite its number.
func (c Citation) said() string {
	text := c.Reference.Passage
	for _, sentence := range c.Reference.Sentences {
		text += " " + sentence.Text
	}
	return text
}

func digestOf(id, said string) string {
	digest := sha256.Sum256([]byte(id + "\n" + strings.Join(words.Split(said), " ")))
	return hex.EncodeToString(digest[:16])
}

// LoadDecisions sets each citation's decision to the stored one.
func (v *Verifier) LoadDecisions(ctx context.Context, citations []Citation) error {
	keys := make([]string, len(citations))
	for i, c := range citations {
		keys[i] = c.Key
	}
	decisions, err := v.store.Decisions(ctx, keys)
	for i, key := range keys {
		citations[i].Decision = decisions[key]
	}
	return err
}

// Decide stores a person's decision or note on a citation; nil leaves either as it is.
func (v *Verifier) Decide(ctx context.Context, key string, decision, note *string) (before, after stored.Decision, err error) {
	if err := paper.CheckNote(note); err != nil {
		return before, after, err
	}
	return v.store.EditDecision(ctx, key, func(d *stored.Decision) {
		d.Decision = *cmp.Or(decision, &d.Decision)
		d.Note = paper.CleanNote(*cmp.Or(note, &d.Note))
	})
}
