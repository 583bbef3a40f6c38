package verify

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/words"
)

// A decision with an unprefixed key is known only by a digest of its id and passage. Such a
// passage may have been cut at other sentences, or within a word far from the id.
const (
	nearestCut = 300 // bytes from the id
	// maxSearches bounds the citations for which every cut is tried, at some 30 ms each.
	maxSearches = 200
)

// adoptOlderKeys gives a citation the unprefixed key under which its decision is stored, if there is one.
func (v *Verifier) adoptOlderKeys(ctx context.Context, citations []Citation) error {
	keys, err := v.store.DecisionKeys(ctx)
	stored, older := map[string]bool{}, false
	for _, key := range keys {
		stored[key] = true
		older = older || !strings.HasPrefix(key, keyPrefix)
	}
	if !older {
		return err
	}
	var unmatched []*Citation
	for i := range citations {
		c := &citations[i]
		for _, said := range []string{c.said(), c.Reference.Passage, c.Reference.Headed, c.Reference.AsWritten} {
			if key := digestOf(c.ID, said); stored[key] && !stored[c.Key] {
				c.Key = key
			}
		}
		if !stored[c.Key] && len(c.Reference.Around[0])+len(c.Reference.Around[1]) > nearestCut {
			unmatched = append(unmatched, c)
		}
	}
	for _, c := range citations {
		delete(stored, c.Key)
	}
	for _, c := range unmatched[:min(len(unmatched), maxSearches)] {
		if ctx.Err() == nil {
			c.adoptAnyCut(stored)
		}
	}
	return ctx.Err()
}

func (c *Citation) adoptAnyCut(stored map[string]bool) {
	visible := func(text string) string { return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "") }
	before, after := visible(c.Reference.Around[0]), visible(c.Reference.Around[1])
	var tails [][]byte // each what the next cut adds
	done := ""
	for _, end := range cutsOf(after, func(at int) int { return at }) {
		tail := strings.TrimRight(words.Spaced(after[:end]), " ")
		if added, extends := strings.CutPrefix(tail, done); extends {
			tails, done = append(tails, []byte(added)), tail
		}
	}
	for _, start := range cutsOf(before, func(at int) int { return len(before) - at }) {
		hash := sha256.New()
		hash.Write([]byte(c.ID + "\n" + strings.Join(words.Split(before[start:]+" arXiv:"+c.Reference.Written), " ")))
		for _, tail := range tails {
			hash.Write(tail)
			if key := hex.EncodeToString(hash.Sum(nil)[:16]); stored[key] {
				c.Key = key
				return
			}
		}
	}
}

// cutsOf returns, in order, the ends of text's sentences and every offset that is far from the id.
func cutsOf(text string, distance func(at int) int) []int {
	cuts := []int{0}
	for _, sentence := range words.Sentences(text) {
		cuts = append(cuts, cuts[len(cuts)-1]+len(sentence))
	}
	for at := range len(text) {
		if distance(at) > nearestCut && utf8.RuneStart(text[at]) {
			cuts = append(cuts, at)
		}
	}
	slices.Sort(cuts)
	return slices.Compact(cuts)
}
