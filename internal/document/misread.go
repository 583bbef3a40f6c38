package document

import (
	"slices"
	"strings"
)

// misreading is some words, and what a release that users have stored decisions with made of them:
// it glued a command to its argument where that went on in the next line.
type misreading struct{ right, wrong string }

// noteMisreading keeps the words in which two readings of a line differ.
func (b *Block) noteMisreading(right, wrong string) {
	ours, theirs := strings.Fields(right), strings.Fields(wrong)
	if slices.Equal(ours, theirs) {
		return
	}
	for len(ours) > 1 && len(theirs) > 1 && ours[0] == theirs[0] {
		ours, theirs = ours[1:], theirs[1:]
	}
	for len(ours) > 1 && len(theirs) > 1 && ours[len(ours)-1] == theirs[len(theirs)-1] {
		ours, theirs = ours[:len(ours)-1], theirs[:len(theirs)-1]
	}
	b.misread = append(b.misread, misreading{strings.Join(ours, " "), strings.Join(theirs, " ")})
}

// Misread returns a part of the block's text as a decision on it may be stored, or "" if that is no different.
func (b *Block) Misread(part string) string {
	const most = 20
	if len(b.misread) == 0 {
		return ""
	}
	var text strings.Builder
	for _, m := range b.misread[:min(len(b.misread), most)] {
		if before, after, found := strings.Cut(part, m.right); found {
			text.WriteString(before + m.wrong)
			part = after
		}
	}
	return text.String() + part
}
