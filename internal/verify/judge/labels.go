package judge

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
)

// dropLabels forgets the would-be titles that are topics or remarks: the id is
// given for something else beside it, which fits the record.
func (j *judgement) dropLabels(authors names.Comparison) {
	named := j.bearsName(j.ref.Name)
	if !named && !authors.Agrees() {
		return
	}
	var kept []cite.Title
	for _, t := range j.ref.Titles {
		switch {
		case t.Certainty == cite.Sure || t.Form == "link" || t.Form == "labelled" || j.TitleForms[t.Form],
			sameTitle(t.Text, j.Latest.Title, false) || overlapOf(t.Text, j.Latest.Title, "").near():
		case named && !strings.Contains(strings.TrimSuffix(t.Text, ": "+j.ref.Name), j.ref.Name):
			continue
		case authors.Agrees() && t.Place == cite.Over:
			t.Certainty = cite.Doubtful // it may yet prove to be another paper of theirs
		}
		kept = append(kept, t)
	}
	j.ref.Titles = kept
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

// findByline reads the names that follow the record's title with only a comma between,
// where nothing but the record shows that the title has ended.
func (j *judgement) findByline() {
	if len(j.ref.Authors.Names) > 0 || j.ref.Context == "" {
		return
	}
	for _, t := range j.ref.Titles {
		for at := range len(t.Text) {
			if !strings.HasPrefix(t.Text[at:], ", ") || TitleKey(t.Text[:at]) != TitleKey(j.Latest.Title) {
				continue
			}
			if list, rest := names.Leading(t.Text[at+2:]); list.Evident() && !list.Affiliations() && len(words.Split(rest)) < 3 {
				j.ref.Authors = list
				j.ref.Credited = true
				j.Cited.Authors = list.Texts()
				// Two names with no initials may be places.
				j.ref.AuthorsSure = len(list.Names) > 2 || strings.Contains(t.Text[at:], ".") || list.EtAl
				return
			}
		}
	}
}

// overshadows reports whether a title on another subject is attached to the id,
// while the record's own is only mentioned further on.
func (j *judgement) overshadows(attached, found cite.Title) bool {
	return attached.Place == cite.Adjacent && attached.Certainty > cite.Doubtful && found.Certainty == cite.Doubtful &&
		!contains(j.ref.Heading+" "+j.ref.Lead, found.Text) && overlapOf(attached.Text, j.Latest.Title, j.Latest.Abstract).support < 0.4
}
