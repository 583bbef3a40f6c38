// Package cite finds the citations in a document, and what each one claims
// about its paper. It knows nothing of arXiv's records.
package cite

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/bibtex"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
)

// Document is what was found in one file or text.
type Document struct {
	Name       string
	References []Reference // with an arXiv id, in order
	WithoutID  []Reference // bibliography entries that have none
	Problems   []string    // parts that could not be read
	Unread     bool        // none of it could be read
	Links      []Link      // every other URL and DOI
	Unsourced  []int       // the lines of substantial paragraphs of prose that cite nothing

	// For patches: the bytes as read, and the text that entries' offsets refer to.
	Raw  []byte
	Text string
}

// Link is a URL or DOI that is not an arXiv paper's.
type Link struct {
	URL  string
	Line int
}

// Reference is one citation.
type Reference struct {
	Line    int
	Written string   // the id as the document has it
	ID      arxiv.ID // zero if Written cannot be an id
	Fault   string   // why not
	Key     string   // of a bibliography entry

	// Titles holds what may be the cited title, the likeliest first.
	Titles []Title
	// Authors is as cited. Unless AuthorsSure, the names are only near the id.
	Authors     names.List
	AuthorsSure bool
	Credited    bool // the names stand as a byline would, but may be a company's or a place's
	Years       []int
	Venue       string
	Quotes      []string

	Passage string // the citing text, for a person to read
	// Sentences cite it by number, from elsewhere in the document.
	Sentences []Sentence
	// LeadsTo is set if the id is the text of a link whose target is another id.
	LeadsTo string
	// Context is the free text that speaks of this paper; "" for an entry with fields.
	Context string
	Lead    string        // the part of Context up to the id
	Heading string        // the heading above, if this is the first id under it
	Name    string        // a capitalised word right before the id, as in "LoRA (arXiv:...)"
	Entry   *bibtex.Entry // set if the reference is a whole BibTeX entry
	// SaysArxiv is set for an entry that names arXiv but gives no id.
	SaysArxiv bool
}

// Certainty is how plainly some text is offered as a title.
type Certainty int

// Only a Likely or a Sure title can be called wrong without further evidence.
const (
	Doubtful Certainty = iota // may as well be a label or a description
	Likely                    // looks like a title, and stands where one would
	Sure                      // a title field, or the title's place in a reference
)

func (c Certainty) onlyIf(condition bool) Certainty {
	if condition {
		return c
	}
	return Doubtful
}

// Place is how a title stands to its id.
type Place int

// Most titles are just Near.
const (
	Near     Place = iota
	Adjacent       // enclosed, with no word between it and the id
	Over           // where a topic could stand: in a heading, before a colon or in a sentence
)

// Title is text that may be the cited title. It ends in "…" if it was cut short.
type Title struct {
	Text      string
	Certainty Certainty
	Form      string // how it was set off, such as "link" or "quoted"
	Place     Place
}

var (
	risStart  = lazyregexp.New(`(?m)^TY {1,2}- ?`)
	htmlStart = lazyregexp.New(`(?i)^\s*(?:<\?xml[^>]*>\s*)?(?:<!--(?s:.*?)-->\s*)*<(?:!doctype html|html|body|ol|ul|table)\b`)
	texStart  = lazyregexp.New(`(?m)^\s*\\(?:bibitem|documentclass|entry\{|begin\{(?:thebibliography|document)\})`)
)

// Read finds the citations in text. The format is told from the content, with
// the name's extension as a hint.
func Read(name, text string) Document {
	d := Document{Name: name, Text: plainPunctuation(text)}
	r := reader{Document: &d}
	extension := strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
	opening := d.Text[:min(len(d.Text), 64<<10)]
	switch {
	case r.readCSL(extension == "json"):
	case risStart.MatchString(opening) && strings.Contains(d.Text, "\nER "), extension == "ris" && risStart.MatchString(opening):
		r.readRIS()
	case extension == "html" || extension == "htm" || extension == "xhtml" || extension != "md" && htmlStart.MatchString(opening):
		r.readMixed(fromHTML(d.Text))
		for i := range d.References {
			d.References[i].Entry = nil // its offsets are not the file's
		}
	case extension == "tex" || extension == "bbl" || extension != "md" && extension != "bib" && texStart.MatchString(opening):
		r.readProse(fromTeX(r.readBiblatexBBL(r.readBibTeX(d.Text))))
	case extension == "csv":
		r.readProse(fromCSV(d.Text))
	case extension == "bib":
		r.readProse(withoutTeXComments(r.readBibTeX(d.Text)))
		d.Unsourced = nil
	default:
		r.readMixed(d.Text)
	}
	byLine := func(a, b Reference) int { return a.Line - b.Line }
	slices.SortStableFunc(d.References, byLine)
	slices.SortStableFunc(d.WithoutID, byLine)
	slices.SortStableFunc(d.Links, func(a, b Link) int { return a.Line - b.Line })
	return d
}

// reader adds to a Document.
type reader struct {
	*Document
	linked map[string]bool
}

var commentedLine = lazyregexp.New(`(?m)^[ \t]*%.*`)

// readMixed reads prose that may hold BibTeX, in which case % starts a comment.
func (r *reader) readMixed(text string) {
	rest := r.readBibTeX(text)
	if rest != text {
		rest = commentedLine.ReplaceAllString(rest, "")
	}
	r.readProse(rest)
}
