package kit

import (
	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/catalog"
	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/skill"
	"github.com/papersift/papersift/ui/internal/action"
)

// Requests that the root handles itself.
type (
	// Status is the last thing that happened.
	Status struct {
		Text   string
		Failed bool
	}
	// CopyText puts text on the clipboard.
	CopyText string
	// OpenURL opens a page in the browser.
	OpenURL string
	// Counts is citation counts by id; nil marks a paper that Semantic Scholar lacks. As a request, it adds to Props.
	Counts map[string]*catalog.Impact
	// IfShown runs Do only if Screen is showing, with no overlay.
	IfShown struct {
		Screen Screen
		Do     func()
	}
	// StartDemo quits, to start again with the demo.
	StartDemo struct{}
)

// Requests that open another screen, as a layer over the current tab.
type (
	// OpenText opens a full text, at Sentence if it has that, and otherwise where it was left.
	OpenText struct {
		Paper    paper.Paper
		Sentence string
		// Section and Before, the words before Sentence, choose among its repeats.
		Section, Before string
	}
	// OpenSearch runs a query.
	OpenSearch string
	// OpenSimilar lists the papers like one. It uses the Search tab if that is free.
	OpenSimilar struct{ Id, Name string }
	// OpenCiting lists the papers that cite one.
	OpenCiting arxiv.Paper
	// OpenReferences lists what a paper cites.
	OpenReferences struct{ Text *fulltext.Text }
	// VerifyReferences verifies what a paper cites.
	VerifyReferences struct{ Text *fulltext.Text }
)

// Events that the root sends to the screens.
type (
	// Pulse comes a few times a second.
	Pulse struct{}
	// LibraryChanged means that what a screen shows may be out of date, as when another process has written.
	LibraryChanged struct{}
	// Pressed goes to the current screen before a key outside a text field is handled. It is action.None for the mouse.
	Pressed action.Action
	// OverlayClosed follows the end of any overlay.
	OverlayClosed struct{}
)

// Messages between the Checks tab and a full text that is read for a check by hand.
type (
	// CheckChanged is that check as it now is on disk.
	CheckChanged check.Check
	// PassagesShown adds passages to its trail.
	PassagesShown struct {
		Paper    arxiv.Paper
		Passages []fulltext.Passage
	}
	// QuoteWanted gives a sentence a stance in it. An empty stance takes the sentence out.
	QuoteWanted struct {
		From             skill.Passage
		Sentence, Stance string
	}
)

// Stances maps the keys of a check by hand to what they say of a sentence.
var Stances = map[action.Action]string{action.Confirm: skill.Supports, action.Reject: skill.Contradicts, action.Unmark: ""}
