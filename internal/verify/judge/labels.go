package judge

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
)

// dropLabels forgets the would-be titles that the record accounts for in another way: its
// venue, and topics or remarks beside something that fits the record.
func (j *judgement) dropLabels(authors names.Comparison) {
	named := j.bearsName(j.ref.Name)
	var kept []cite.Title
	for _, t := range j.ref.Titles {
		switch {
		case t.Certainty < cite.Sure && j.isVenue(t.Text):
			continue
		case t.Certainty == cite.Sure || t.Form == cite.Linked || t.Form == cite.Labelled || j.Forms.HoldsTitles(t.Form),
			overlapOf(t.Text, j.Latest.Title).near():
		case named && !strings.Contains(strings.TrimSuffix(strings.TrimSuffix(t.Text, j.ref.Name), ": "), j.ref.Name):
			continue
		case authors.Agrees() && t.Form == cite.Over:
			t.Certainty = cite.Doubtful // it may yet prove to be another paper of theirs
		}
		kept = append(kept, t)
	}
	j.ref.Titles = kept
}

func (j *judgement) isVenue(text string) bool {
	return j.Latest.Venue != "" && overlapOf(text, j.Latest.Venue).support >= fullySupported &&
		overlapOf(text, j.Latest.Title).shared < halfShared
}

var shortened = lazyregexp.New(`^(?:\p{Lu}\p{Ll}{2,}){2,}$`)

// bearsName reports whether the record uses a short name, or words that it shortens.
func (j *judgement) bearsName(name string) bool {
	if name == "" {
		return false
	}
	if name == strings.ToUpper(name) && strings.Contains(initialsOf(j.Latest.Title), strings.ToLower(name)) {
		return true
	}
	if shortened.MatchString(name) && abbreviates(name, j.Latest.Title+" "+j.Latest.Abstract) {
		return true
	}
	record := tex.Plain(j.Latest.Title + " " + j.Latest.Abstract)
	return strings.Contains(record, name) && strings.Contains(words.Spaced(record), words.Spaced(name))
}
