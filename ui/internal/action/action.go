// Package action declares everything that a key can do. The keymap, the footer,
// the help, the palette and the manual's table of keys all come from here.
package action

import "slices"

// Action is something that a key does. Actions are compared with ==, and never modified.
type Action struct {
	Name string // under [keys] in the configuration
	Keys string // the default ones, separated by spaces; a rare action has none, and is found in the palette
	Help string // in the words that someone would look for
}

// None is the action of a key that is not bound.
var None Action

// An action needs a place in Groups too. A screen lists it in Actions, and handles it in Act.
var (
	Search   = Action{"search", "/", "search, or filter this list"}
	Filters  = Action{"filters", "f", "filter by date, author, …"}
	Follow   = Action{"follow", "F", "follow a topic or an author"}
	Unfollow = Action{"unfollow", "U", "stop following"}
	Similar  = Action{"similar", "m", "find similar papers"}
	Suggest  = Action{"suggest", "I", "suggest papers in the Inbox"}
	Sort     = Action{"sort", "S", "sort: change the order"}
	Hide     = Action{"hide_dismissed", "h", "hide or show dismissed"}
	Refresh  = Action{"refresh", "ctrl+r", "refresh, or try again"}

	Counts       = Action{"citation_counts", "#", "show citation counts, venues"}
	SortByCounts = Action{"sort_by_citations", "B", "most cited first, or back"}
	CitedBy      = Action{"cited_by", "K", "list the papers that cite it"}

	Down        = Action{"down", "j down", "move down"}
	Up          = Action{"up", "k up", "move up"}
	Top         = Action{"top", "g home", "go to the first"}
	Bottom      = Action{"bottom", "G end", "go to the last"}
	PageDown    = Action{"page_down", "ctrl+d pgdown", "half a screen down"}
	PageUp      = Action{"page_up", "ctrl+u pgup", "half a screen up"}
	NextSegment = Action{"next_segment", "space right", "read on: the next page"}
	PrevSegment = Action{"previous_segment", "b left", "the page before"}
	Read        = Action{"read", "enter", "read it, or open it"}
	Enlarge     = Action{"enlarge", "", "enlarge the abstract or detail"}
	Back        = Action{"back", "esc", "back, or stop waiting"}

	FullText         = Action{"full_text", "w", "read the whole paper"}
	Outline          = Action{"outline", "T", "outline: go to a section"}
	NextSection      = Action{"next_section", "}", "next section"}
	PrevSection      = Action{"previous_section", "{", "previous section"}
	NextMatch        = Action{"next_match", "N", "next match"}
	PrevMatch        = Action{"previous_match", "P", "previous match"}
	Skim             = Action{"skim", "z", "skim, or stop skimming"}
	Quote            = Action{"quote", `"`, "quote a sentence or passage"}
	Highlight        = Action{"highlight", "H", "highlight a sentence"}
	Passages         = Action{"passages", "*", "search highlights, kept texts"}
	Link             = Action{"link", "l", "follow a citation or a link"}
	Figures          = Action{"figures", "Z", "figures, on the whole screen"}
	Page             = Action{"pdf_page", "J", "this page of the PDF"}
	ZoomIn           = Action{"zoom_in", "+ =", "zoom in"}
	References       = Action{"references", "L", "list its references"}
	VerifyReferences = Action{"verify_references", "A", "verify all its references"}

	Keep        = Action{"keep", "s", "keep and advance"}
	Dismiss     = Action{"dismiss", "x", "dismiss and advance"}
	DismissRest = Action{"dismiss_rest", "X", "dismiss all the undecided"}
	Unmark      = Action{"unmark", "-", "remove its mark"}
	Undo        = Action{"undo", "u", "undo, any number of steps"}
	Note        = Action{"note", "n", "write a note"}
	Tags        = Action{"tags", "t", "tag it"}
	Select      = Action{"select", "V", "select, to act on several"}

	Paste        = Action{"enter_text", "p", "paste text or ids to verify"}
	OpenFile     = Action{"open_file", "i", "open a file to verify"}
	VerifyAll    = Action{"verify_all", "E", "check every entry, and venues"}
	Confirm      = Action{"confirm", "a", "confirm; a sentence supports"}
	Reject       = Action{"reject", "r", "reject; it contradicts"}
	Check        = Action{"check", "c", "check a claim by hand"}
	Verdict      = Action{"verdict", "v", "give your verdict"}
	Review       = Action{"review", "R", "ask a second model to review"}
	NextEvidence = Action{"next_evidence", "]", "next piece of evidence"}
	PrevEvidence = Action{"previous_evidence", "[", "previous piece"}

	Open       = Action{"open", "o", "open its page in a browser"}
	OpenPDF    = Action{"open_pdf", "O", "open the PDF"}
	SavePDF    = Action{"save_pdf", "d", "save the PDF"}
	CopyID     = Action{"copy_id", "y", "copy the id"}
	CopyBibTeX = Action{"copy_bibtex", "Y", "copy BibTeX"}
	Cite       = Action{"cite", "C", `add to your .bib, copy \cite`}
	Export     = Action{"export", "e", "export a bibliography or notes"}

	Project    = Action{"project", "W", "switch projects"}
	NewProject = Action{"new_project", "", "new project, from a question"}
	Question   = Action{"question", "", "edit this project's question"}
	Rename     = Action{"rename_project", "", "rename this project"}
	VerifyKept = Action{"verify_kept", "", "verify your bibliography"}
	Backup     = Action{"backup", "", "backup: save all your work"}

	ToSearch     = Action{"search_tab", "1", "go to Search"}
	ToInbox      = Action{"inbox_tab", "2", "go to the Inbox"}
	ToShortlist  = Action{"shortlist_tab", "3", "go to your Shortlist"}
	ToVerify     = Action{"verify_tab", "4", "go to Verify"}
	ToChecks     = Action{"checks_tab", "5", "go to Checks"}
	Palette      = Action{"palette", ": ctrl+p", "find any action by its name"}
	NextTab      = Action{"next_tab", "tab", "next tab"}
	PrevTab      = Action{"previous_tab", "shift+tab", "previous tab"}
	Demo         = Action{"demo", "D", "try the demo"}
	GetModel     = Action{"get_model", "ctrl+g", "fetch the offered model"}
	DeclineModel = Action{"decline_model", "ctrl+n", "say no to that offer"}
	Help         = Action{"help", "?", "help: the main keys here"}
	Quit         = Action{"quit", "q", "quit; Ctrl+C always does"}
)

// Group is a heading in the help.
type Group struct {
	Title   string
	Actions []Action
}

// Groups returns every action, in the help's order.
func Groups() []Group {
	return []Group{
		{"Find", []Action{Search, Filters, Follow, Unfollow, Similar, Suggest, Sort, Hide, Refresh}},
		{"Semantic Scholar", []Action{Counts, SortByCounts, CitedBy}},
		{"Move and read", []Action{Down, Up, Top, Bottom, PageDown, PageUp, NextSegment, PrevSegment, Read, Enlarge, Back}},
		{"Full text", []Action{FullText, Outline, NextSection, PrevSection, NextMatch, PrevMatch, Skim, Quote, Highlight, Passages, Link, Figures, Page, ZoomIn, References, VerifyReferences}},
		{"Decide", []Action{Keep, Dismiss, DismissRest, Unmark, Undo, Note, Tags, Select}},
		{"Verify and Checks", []Action{Paste, OpenFile, VerifyAll, Confirm, Reject, Check, Verdict, Review, NextEvidence, PrevEvidence}},
		{"Take away", []Action{Open, OpenPDF, SavePDF, CopyID, CopyBibTeX, Cite, Export}},
		{"Project", []Action{Project, NewProject, Question, Rename, VerifyKept, Backup}},
		{"Program", []Action{ToSearch, ToInbox, ToShortlist, ToVerify, ToChecks, Palette, NextTab, PrevTab, Demo, GetModel, DeclineModel, Help, Quit}},
	}
}

// The actions that several screens share.
var (
	Tabs   = []Action{ToSearch, ToInbox, ToShortlist, ToVerify, ToChecks}
	Global = slices.Concat(Tabs, []Action{
		Undo, Check, Passages, NextTab, PrevTab, Project, Help, Quit, Palette, NewProject, Question, Rename, VerifyKept, Backup,
	})
	ForPane = []Action{
		Down, Up, Top, Bottom, PageDown, PageUp, NextSegment, PrevSegment, Read, Enlarge, Back,
	}
	ForList = slices.Concat(ForPane, []Action{
		Keep, Dismiss, DismissRest, Unmark, Note, Tags, Select,
		Similar, Open, OpenPDF, CopyID, CopyBibTeX, Cite, Export, Follow, FullText, SavePDF,
		Counts, SortByCounts, CitedBy,
	})
)
