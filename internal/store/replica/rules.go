package replica

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/words"
)

// Rule makes one value of several that were given apart, the earliest first.
type Rule func(values []string) string

// Latest lets the last one win.
func Latest(values []string) string { return values[len(values)-1] }

// Earliest lets the first one stay.
func Earliest(values []string) string { return values[0] }

// AllTexts keeps every line of some strings.
func AllTexts(values []string) string {
	var all string
	for _, value := range values {
		all = joinTexts(all, Text(value))
	}
	return Encode(all)
}

// OneLine is AllTexts for a text that has no line breaks.
func OneLine(values []string) string { return Encode(words.Clean(Text(AllTexts(values)))) }

// Text returns the string that a value is, or "".
func Text(value string) (text string) {
	_ = decode(value, &text)
	return text
}

func joinTexts(first, second string) string {
	if paper.HasText(second, first) {
		return second
	}
	both, _ := paper.MergeNote("", first, second)
	return both
}

type object = map[string]any

func objects(values []string) []object {
	all := make([]object, len(values))
	for i, value := range values {
		all[i] = object{}
		_ = decode(value, &all[i])
	}
	return all
}

func field(o object, name string) string {
	text, _ := o[name].(string)
	return text
}

// Marks lets the latest win, but not an agent's proposal over what the user decided.
func Marks(values []string) string {
	all := objects(values)
	if last := all[len(all)-1]; field(last, "mark") == string(paper.Proposed) {
		for i, m := range slices.Backward(all) {
			if !paper.Mark(field(m, "mark")).IsUndecided() {
				return values[i]
			}
		}
	}
	return Latest(values)
}

// Noted takes the latest of some objects, with the notes of them all.
func Noted(values []string) string {
	all := objects(values)
	merged := all[len(all)-1]
	merged["note"] = allNotes(all)
	return Encode(merged)
}

// Note returns the note of the object that a value is.
func Note(value string) string { return field(objects([]string{value})[0], "note") }

func allNotes(all []object) (note string) {
	for _, o := range all {
		note = joinTexts(note, field(o, "note"))
	}
	return note
}

// Checks takes the latest check that is finished, and adds what the others have:
// notes, reviews, the person's verdict and decisions, and while none is finished their evidence.
func Checks(values []string) string {
	all := objects(values)
	merged := all[len(all)-1]
	for _, c := range all {
		if field(c, "verdict") != "" {
			merged = c
		}
	}
	merged["note"] = allNotes(all)
	for _, c := range slices.Backward(all) {
		fill(merged, c, "human_verdict")
		for _, review := range list(c, "reviews") {
			if !slices.ContainsFunc(list(merged, "reviews"), func(r any) bool { return Encode(r) == Encode(review) }) {
				merged["reviews"] = append(list(merged, "reviews"), review)
			}
		}
		for _, item := range list(c, "evidence") {
			theirs, _ := item.(object)
			if ours := sameEvidence(merged, theirs); ours != nil {
				fill(ours, theirs, "decision")
			} else if field(merged, "verdict") == "" {
				merged["evidence"] = append(list(merged, "evidence"), item)
			}
		}
	}
	return Encode(merged)
}

func list(o object, name string) []any {
	items, _ := o[name].([]any)
	return items
}

func fill(o, from object, name string) {
	if field(o, name) == "" && field(from, name) != "" {
		o[name] = from[name]
	}
}

func sameEvidence(check, wanted object) object {
	for _, item := range list(check, "evidence") {
		if e, _ := item.(object); field(e, "id") == field(wanted, "id") && field(e, "quote") == field(wanted, "quote") {
			return e
		}
	}
	return nil
}

// Entries keeps an entry for each key, so that all can be cited: the latest with that key.
// One that was only looked up gives way to the user's own.
func Entries(values []string) string {
	var all []paper.Entry
	for _, value := range values {
		for _, e := range Entry(value).All() {
			at := slices.IndexFunc(all, func(one paper.Entry) bool { return strings.EqualFold(one.Key, e.Key) })
			switch {
			case len(all) == 0, all[0].Origin == paper.FromLookup:
				all = []paper.Entry{e}
			case e.Origin == paper.FromLookup:
			case at < 0:
				all = append(all, e)
			default:
				all[at] = e
			}
		}
	}
	all[0].Others = all[1:]
	return Canonical(Encode(all[0]))
}

// Entry returns the entry that a value is.
func Entry(value string) (e paper.Entry) {
	_ = decode(value, &e)
	return e
}
