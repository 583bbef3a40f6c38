package arxiv

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/text/words"
)

// Segments cuts text into pieces of at most limit characters which, joined,
// are the text. A piece ends at a sentence where it can, else at a word, and
// cuts maths only when that alone is over the limit. A limit below 1 gives one piece.
func Segments(text string, limit int) []string {
	if limit < 1 || utf8.RuneCountInString(text) <= limit {
		return []string{text}
	}
	cuts := newCutter(text)
	var segments []string
	for start := 0; start < len(text); {
		end := cuts.next(start, limit, 0)
		segments, start = append(segments, text[start:end]), end
	}
	return segments
}

// Truncate shortens text to at most limit characters, the closing ellipsis
// included, and reports whether it did. A limit below 1 leaves text whole.
func Truncate(text string, limit int) (string, bool) {
	if limit < 1 || utf8.RuneCountInString(text) <= limit {
		return text, false
	}
	if limit == 1 {
		return "…", true
	}
	// A sentence end is worth a quarter of the room, and no more.
	end := newCutter(text).next(0, limit-1, limit*3/4)
	return strings.TrimRight(text[:end], " ") + "…", true
}

type cutter struct {
	text         string
	sentenceEnds map[int]bool
	inMath       []bool // by byte
}

func newCutter(text string) cutter {
	c := cutter{text: text, sentenceEnds: map[int]bool{}, inMath: make([]bool, len(text))}
	end := 0
	for _, sentence := range words.Sentences(text) {
		end += len(sentence)
		c.sentenceEnds[end] = true
	}
	for _, span := range words.MathSpans(text) {
		for i := span[0] + 1; i < span[1]; i++ {
			c.inMath[i] = true
		}
	}
	return c
}

// next returns the last of the best places to cut within limit characters of
// start. A sentence end counts only from the floor-th character on.
func (c cutter) next(start, limit, floor int) int {
	best, bestRank, count := start, 0, 0
	for offset, r := range c.text[start:] {
		if at := start + offset; count > 0 {
			rank := 1
			switch afterSpace := c.text[at-1] == ' '; {
			case unicode.Is(unicode.Mn, r):
			case c.sentenceEnds[at] && count >= floor:
				rank = 6
			case !c.inMath[at] && afterSpace:
				rank = 5
			case !c.inMath[at]:
				rank = 4
			case afterSpace:
				rank = 3
			default:
				rank = 2
			}
			if rank >= bestRank {
				best, bestRank = at, rank
			}
		}
		if count == limit {
			return best
		}
		count++
	}
	return len(c.text)
}
