package model

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// RoBERTa's marks for the start of the input and the end of a text.
const (
	startToken = 0
	endToken   = 2
)

// tokenizer is byte-level BPE, as GPT-2 defined it. A text that spells a mark, such as "</s>", stays text.
type tokenizer struct {
	ofByte [256]int32
	merges map[[2]int32]merge
}

type merge struct{ rank, token int32 }

// newTokenizer takes vocab.json and merges.txt.
func newTokenizer(vocabulary, merges []byte) (*tokenizer, error) {
	var ids map[string]int32
	if err := json.Unmarshal(vocabulary, &ids); err != nil {
		return nil, err
	}
	t := &tokenizer{merges: make(map[[2]int32]merge, len(ids))}
	for b, letter := range ByteLetters() {
		t.ofByte[b] = ids[string(letter)]
	}
	for rank, line := range strings.Split(string(merges), "\n") {
		left, right, _ := strings.Cut(line, " ")
		if token, ok := ids[left+right]; ok {
			t.merges[[2]int32{ids[left], ids[right]}] = merge{int32(rank), token}
		}
	}
	return t, nil
}

// ByteLetters is how the vocabulary spells each byte: as itself if that is visible, and else from U+0100 on.
func ByteLetters() (letters [256]rune) {
	spare := rune(256)
	for b := range rune(256) {
		letters[b] = b
		if b == ' ' || !unicode.IsPrint(b) {
			letters[b] = spare
			spare++
		}
	}
	return letters
}

// longestPiece bounds the work on a run of bytes with no break, which is quadratic. No word is that long.
const longestPiece = 2048

// encode returns a text's first tokens, up to limit.
func (t *tokenizer) encode(text string, limit int) (tokens []int32) {
	for text != "" && len(tokens) < limit {
		size := pieceSize(text[:min(len(text), longestPiece)])
		tokens = append(tokens, t.merged(text[:size])...)
		text = text[size:]
	}
	return tokens[:min(len(tokens), limit)]
}

// merged starts from a piece's bytes, and joins the pair with the lowest rank until none has one.
func (t *tokenizer) merged(piece string) []int32 {
	tokens := make([]int32, len(piece))
	for i := range len(piece) {
		tokens[i] = t.ofByte[piece[i]]
	}
	for {
		best, at := merge{rank: math.MaxInt32}, -1
		for i := range len(tokens) - 1 {
			if m, ok := t.merges[[2]int32(tokens[i:])]; ok && m.rank < best.rank {
				best, at = m, i
			}
		}
		if at < 0 {
			return tokens
		}
		tokens = slices.Replace(tokens, at, at+2, best.token)
	}
}

// pieceSize matches GPT-2's pattern at the start of text. Package regexp lacks its look-ahead:
//
//	's|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+
func pieceSize(text string) int {
	for _, ending := range []string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"} {
		if strings.HasPrefix(text, ending) {
			return len(ending)
		}
	}
	word := strings.TrimPrefix(text, " ")
	if first, _ := utf8.DecodeRuneInString(word); word != "" && !unicode.IsSpace(first) {
		rest := strings.TrimLeftFunc(word, func(r rune) bool { return classOf(r) == classOf(first) })
		return len(text) - len(rest)
	}
	spaces := len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
	if _, last := utf8.DecodeLastRuneInString(text[:spaces]); spaces < len(text) && spaces > last {
		return spaces - last // the last goes with what follows
	}
	return spaces
}

func classOf(r rune) [3]bool {
	return [3]bool{unicode.IsLetter(r), unicode.IsNumber(r), unicode.IsSpace(r)}
}

// frame returns an input's tokens with their marks, at most limit. Of a pair, the longer text is cut first.
func (t *tokenizer) frame(in Input, limit int) []int32 {
	start, end := []int32{startToken}, []int32{endToken}
	if in.Second == "" {
		return slices.Concat(start, t.encode(in.Text, limit-2), end)
	}
	room := limit - 4
	second := t.encode(in.Second, room)
	first := t.encode(in.Text, max(room-len(second), room/2))
	return slices.Concat(start, first, end, end, second[:min(len(second), room-len(first))], end)
}
