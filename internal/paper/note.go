package paper

import (
	"strings"
	"unicode/utf8"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/text/words"
)

// MaxNoteChars limits a note, and any other free text that is stored. A merge
// may exceed it, since neither text can be dropped.
const MaxNoteChars = 20_000

// CheckNote refuses a note that is over the limit. A nil one is no change.
func CheckNote(note *string) error {
	if note == nil {
		return nil
	}
	return NoteEdit{Text: *note}.Check()
}

// CleanNote is free text as it is stored.
func CleanNote(text string) string { return strings.TrimSpace(words.Printable(text)) }

// NoteEdit is a note as it was when an edit began, and the text that the edit made of it.
type NoteEdit struct{ Base, Text string }

// Check refuses an edit that makes a note grow beyond the limit.
func (e NoteEdit) Check() error {
	if utf8.RuneCountInString(e.Text) > max(MaxNoteChars, utf8.RuneCountInString(e.Base)) {
		return fault.Inputf("the note is over the limit of %d characters: shorten it", MaxNoteChars)
	}
	return nil
}

// BothKept is what to tell the user when MergeNote or UndoNote reports both.
const BothKept = "The note was changed elsewhere meanwhile; both texts are kept"

// MergeNote returns the note to store when base was edited into mine and the
// stored note is now current. If both changed, the result is mine followed by
// the lines that current gained, and both is true. Call it inside the
// transaction that reads current.
func MergeNote(base, mine, current string) (text string, both bool) {
	base, mine, current = CleanNote(base), CleanNote(mine), CleanNote(current)
	switch {
	case current == base, current == mine:
		return mine, false
	case mine == base:
		return current, false
	}
	known, inMine := countLines(base), countLines(mine)
	for line, count := range inMine {
		known[line] = max(known[line], count)
	}
	var gained strings.Builder
	inRun := false
	for line := range strings.Lines(current) {
		key := words.Clean(line)
		isNew := key != "" && known[key] <= 0
		known[key]--
		if isNew {
			gained.WriteString(line)
		} else if inRun {
			gained.WriteString("\n")
		}
		inRun = isNew
	}
	return joinParagraphs(mine, gained.String()), current != ""
}

// UndoNote returns the note to store when an edit from before to after is
// undone and the stored note is now current. A note that has changed since loses
// nothing: it gains what the edit had removed, and both is true.
func UndoNote(before, after, current string) (text string, both bool) {
	switch {
	case before == after:
		return current, false
	case current == after, current == before, current == "":
		return before, false
	}
	text, _ = MergeNote("", current, before)
	return text, true
}

// AddNote returns note with text as its last paragraphs. It leaves out the
// leading paragraphs of text that note has already, however they are wrapped.
func AddNote(note, text string) string {
	text = CleanNote(text)
	for text != "" && !HasText(note, text) {
		first, rest, _ := strings.Cut(text, "\n\n")
		if !HasText(note, first) {
			return joinParagraphs(note, text)
		}
		text = strings.TrimLeft(rest, "\n")
	}
	return note
}

// HasText reports whether text is a run of whole lines of note, apart from white space.
func HasText(note, text string) bool {
	text = words.Clean(text)
	if text == "" {
		return true
	}
	var flat strings.Builder
	var starts []int
	isStart := map[int]bool{}
	for line := range strings.Lines(note) {
		if line = words.Clean(line); line != "" {
			starts = append(starts, flat.Len())
			flat.WriteString(line + " ")
			isStart[flat.Len()] = true
		}
	}
	for _, start := range starts {
		if isStart[start+len(text)+1] && strings.HasPrefix(flat.String()[start:], text) {
			return true
		}
	}
	return false
}

func countLines(text string) map[string]int {
	counts := map[string]int{}
	for line := range strings.Lines(text) {
		counts[words.Clean(line)]++
	}
	return counts
}

func joinParagraphs(first, second string) string {
	return strings.TrimSpace(first + "\n\n" + second)
}
