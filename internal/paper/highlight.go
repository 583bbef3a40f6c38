package paper

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"time"
	"unicode"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/words"
)

// Highlight is some words that the user marked in a paper. Like a note, it is private and covers every version.
type Highlight struct {
	ID      string    `json:"id"`      // the paper's, without a version
	Version int       `json:"version"` // in which it was made; 0 for a paper that is not arXiv's
	Section string    `json:"section"`
	Text    string    `json:"text"`
	Note    string    `json:"note"` // the user's remark
	Before  string    `json:"-"`    // a few words before it, to tell repeats apart
	Repeat  string    `json:"-"`    // names its place, if the text in which it was made repeats the words
	Created time.Time `json:"created"`
}

// Key tells the highlights of one paper apart. It is the same on every machine, and in every later version.
func (h Highlight) Key() string { return h.WordsKey() + h.Repeat }

// WordsKeyLength is where Repeat begins in a key.
const WordsKeyLength = 16

// WordsKey ignores spacing, case and punctuation, but not mathematical signs.
func (h Highlight) WordsKey() string {
	essence := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Number, unicode.Symbol) {
			return r
		}
		return -1
	}, words.Fold(h.Text))
	sum := sha256.Sum256([]byte(essence))
	return hex.EncodeToString(sum[:WordsKeyLength/2])
}

// MadeIn is the version of the paper in which it was made.
func (h Highlight) MadeIn() arxiv.ID { return arxiv.ID{Base: h.ID, Version: h.Version} }
