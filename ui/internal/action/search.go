package action

// Synonyms are the other words by which the palette finds an action.
var Synonyms = map[Action]string{
	Search:   "query find",
	Filters:  "category year",
	Follow:   "add alert subscribe watch category save search",
	Unfollow: "remove delete unsubscribe",
	Similar:  "related like",
	Suggest:  "recommend suggestions",
	Sort:     "newest date",
	Refresh:  "reload recheck retry",
	CitedBy:  "citing citations",
	Back:     "close",

	FullText:         "text",
	Outline:          "table contents toc",
	Highlight:        "add annotate bookmark comment remark",
	Passages:         "list remove delete",
	Link:             "table equation reference",
	Figures:          "image plot",
	VerifyReferences: "check citations",

	Keep:    "star save add paper shortlist",
	Dismiss: "reject skip",
	Unmark:  "clear delete shortlist paper",
	Note:    "add comment annotate",
	Tags:    "add remove label untag",
	Confirm: "accept",

	SavePDF:    "download",
	CopyBibTeX: "citation reference",
	Export:     "bibtex csv ris markdown outline save",
	VerifyKept: "check",
	Quit:       "exit",
}

// Command is a job that only the command line does. The palette names it.
type Command struct{ Help, Synonyms, Line string }

// Commands are listed after the actions that fit as well.
var Commands = []Command{
	{"add a paper by DOI, link or PDF", "keep", "shortlist add DOI"},
	{"import a bibliography", "bibtex ris csv file", "shortlist add FILE"},
	{"restore a backup", "", "restore FILE"},
	{"exchange papers with Zotero", "import export sync", "zotero --help"},
	{"sync with another machine", "", "sync --help"},
	{"remove a project", "delete", "project remove NAME"},
	{"find the settings", "config options preferences keys theme", "doctor"},
}
