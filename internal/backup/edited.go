package backup

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store/replica"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
)

// checkEdited looks at an edit that has no checksum, as after a person has changed it. The rest of the program must be able to read it.
func checkEdited(e replica.Edit) error {
	if e.Subject == "" {
		return errors.New("has no subject; correct it, or delete the item")
	}
	if e.Value == replica.Gone {
		return nil
	}
	var text string
	var fields struct {
		Mark, Reason, Note, Why, Decision, Before string
		CreatedMS                                 int64 `json:"created_ms"`
		MarkedMS                                  int64 `json:"marked_ms"`
	}
	as := func(value any) bool { return json.Unmarshal([]byte(e.Value), value) == nil }
	isID := func(text string) bool {
		id, err := paper.ParseID(text)
		return err == nil && id.Base == text
	}
	var sound bool
	switch e.Kind {
	case "projects":
		sound = e.Part == "removed" && as(new(bool)) || slices.Contains([]string{"name", "question", "bibliography"}, e.Part) && as(&text) && text != ""
	case "aliases":
		sound = as(&text) && isID(text)
	case "marks":
		sound = isID(e.Subject) && e.Part != "" && as(&fields) &&
			slices.Contains([]paper.Mark{paper.Unmarked, paper.Kept, paper.Dismissed, paper.Proposed}, paper.Mark(fields.Mark))
	case "notes":
		sound = isID(e.Subject) && as(&text) && text == paper.CleanNote(text)
	case "tags":
		sound = isID(e.Subject) && as(&text) && slices.Equal(paper.ParseTags(text), []string{text})
	case "highlights":
		var h paper.Highlight
		sound = isID(e.Subject) && e.Part != "" && as(&h) && h.Text != "" && h.Text+h.Note+h.Section == words.Printable(h.Text+h.Note+h.Section) && as(&fields)
	case "keys":
		sound = as(&text) && paper.IsUsableKey(text)
	case "entries":
		sound = isID(e.Subject) && as(new(paper.Entry))
	case "follows":
		sound = json.Unmarshal([]byte(e.Part), new(library.SearchArgs)) == nil
	case "decisions", "digest_decisions":
		sound = as(new(verify.CitationDecision)) && as(&fields) && slices.Contains([]string{"", verify.Confirmed, verify.Rejected}, fields.Decision)
	case "checks":
		sound = as(new(check.Check))
	case "reviews":
		sound = as(&fields)
	case "earlier_notes":
		sound = as(&fields) && fields.Note != "" && slices.Contains([]string{"replaced", "deleted", "unsaved"}, fields.Why)
	default:
		sound = true
	}
	if !sound {
		return fmt.Errorf("is not what %s look like; correct it, or delete the item", e.Kind)
	}
	return nil
}
