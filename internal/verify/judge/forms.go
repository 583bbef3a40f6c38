package judge

import (
	"strings"

	"github.com/papersift/papersift/internal/verify/cite"
)

// Forms learns where one document puts its titles, from the citations that were
// confirmed, so that other text in that place is held to be a title too.
type Forms struct{ confirmed, offered map[cite.Form]int }

// NewForms returns an empty Forms.
func NewForms() *Forms { return &Forms{map[cite.Form]int{}, map[cite.Form]int{}} }

// Learn takes a citation of a paper that exists.
func (f *Forms) Learn(ref *cite.Reference, v Verdict) {
	f.confirmed[v.TitleForm]++
	seen := map[cite.Form]bool{}
	for _, title := range ref.Titles {
		if !seen[title.Form] && len(strings.Fields(title.Text)) >= leastFormWords {
			f.offered[title.Form]++
			seen[title.Form] = true
		}
	}
}

// HoldsTitles reports whether the document puts titles in form. A nil Forms knows of none.
func (f *Forms) HoldsTitles(form cite.Form) bool {
	return f != nil && form != cite.Unmarked && f.confirmed[form] >= leastConfirmed && offeredPerConfirmed*f.confirmed[form] >= f.offered[form]
}
