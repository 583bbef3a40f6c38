package cite

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/bibtex"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/verify/tagger"
)

// Reference is one citation.
type Reference struct {
	document.Place
	Written     string   // the id as the document has it
	ID          arxiv.ID // zero if Written cannot be an id
	Fault       string   // why not
	DOI         string
	DOIMayBeCut bool   // by the end of a line
	Address     string // the first other one that it gives
	Key         string // of a bibliography entry
	Type        string // of a record, such as "book"

	Passage string // the citing text
	// Titles holds what may be the cited title, the likeliest first.
	Titles []Title
	// Authors is as cited. Unless AuthorsSure, the names may be another work's, or no people's.
	Authors     names.List
	AuthorsSure bool
	Years       []int
	Venue       string
	Remarks     string // a record's notes, which may name a workshop
	Quotes      []string

	// Claims are the sentences that rest on it.
	Claims []Claim
	label  string // a \bibitem's key
	// Sentences cite it by number, from elsewhere in the document.
	Sentences []Sentence
	// LeadsTo is set if the id is the text of a link whose target is another id.
	LeadsTo string
	Heading string        // the heading above, if this is the first id under it
	Name    string        // a capitalised word right before the id, as in "LoRA (arXiv:...)"
	Linked  bool          // Name is the text of the link
	Entry   *bibtex.Entry // set if the reference is a whole BibTeX entry
	// Annotations are a record's private notes and tags, for an import; nil if it has none.
	Annotations *document.Annotations
	Record      *document.Record // what it was read from, if it is one

	IsRecord bool // its parts came labelled
	IsEntry  bool // it opens with its authors, and goes on to a title or a venue
	// Listed is set for a record, and for an entry of what is plainly a list of references.
	Listed bool
	// Describes is set if the passage says something of the work, and does not just point at it.
	Describes bool
	// SaysArxiv is set for an entry that names arXiv but gives no id.
	SaysArxiv bool
	// IsPart is set if the passage is cut from a sentence that cites other works too.
	IsPart bool
}

// The chances by which a reading is weighed.
const (
	Likely  = 0.5 // enough to doubt it
	Sure    = 0.9 // enough to call it wrong
	InField = 1.0 // of a record, or under a header or a label that says "title"
)

// Title is text that may be the cited title. It ends in "…" if it was cut short.
type Title struct {
	Text    string
	Chance  float64 // that it is meant as a title
	Quoted  bool
	Marked  bool           // by quotation marks, emphasis or a link
	Setting tagger.Setting // zero for a record
}

// Title returns the likeliest title, which is empty if there is none.
func (r *Reference) Title() Title {
	if len(r.Titles) == 0 {
		return Title{}
	}
	return r.Titles[0]
}

// Shown is the passage for a person to read, out to the ends of its sentence.
func (r *Reference) Shown() string {
	if at := slices.IndexFunc(r.Claims, func(c Claim) bool { return !c.Elsewhere }); r.IsPart && at >= 0 {
		return r.Claims[at].Written
	}
	return r.Passage
}

// DropTitlesAndAuthors frees what only the judge reads.
func (r *Reference) DropTitlesAndAuthors() { r.Titles, r.Authors = nil, names.List{} }

func (s *scope) passage() string {
	id := ""
	if s.Written != "" {
		id = " arXiv:" + s.Written
	}
	before := s.text[:s.End]
	for extra := len(before) - strings.Count(before, "\x00") - reach; extra > 0; before = before[1:] {
		if before[0] != blank {
			extra--
		}
	}
	return strings.Trim(strings.TrimLeft(shown(before+id+s.after()), ")],;. "), "| ")
}
