package verify

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/stored"
	"github.com/papersift/papersift/internal/text/words"
)

// key identifies a citation by its id and all that is said of it, so that a decision outlives
// edits elsewhere in the document, and lapses when the citation itself changes.
func (c Citation) key() string { return keyPrefix + digestOf(c.ID, c.said()) }

// Keys are where a decision is stored: under the citation's own key, and then one for each flagged claim from elsewhere.
func (c Citation) Keys() []string {
	keys := []string{c.Key}
	for _, one := range c.Claims {
		if len(one.Flags) > 0 && one.source.Elsewhere {
			keys = append(keys, keyPrefix+digestOf(c.Key, one.Text))
		}
	}
	return keys
}

// TakeDecision reads what is stored under Keys. A confirmation does not cover a claim that was flagged
// after it, unless it is from a release that flagged none.
func (c *Citation) TakeDecision(decisions map[string]stored.Decision) {
	c.Decision = decisions[c.Key]
	isUnseen := func(key string) bool { return decisions[key].Decision != stored.Confirmed }
	if c.Decision.Decision == stored.Confirmed && strings.HasPrefix(c.Key, keyPrefix) && slices.ContainsFunc(c.Keys(), isUnseen) {
		c.Decision.Decision = ""
	}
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
	keys := make([]string, 0, len(citations))
	for _, c := range citations {
		keys = append(keys, c.Keys()...)
	}
	decisions, err := v.store.Decisions(ctx, keys)
	for i := range citations {
		citations[i].TakeDecision(decisions)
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
