// Package document turns the bytes of a file into typed blocks. It knows nothing
// of what they cite.
//
// The kind of file is told from its content and name, and a parser for that kind
// drives one builder. Only text whose lines may have been wrapped needs guessing:
// page furniture is dropped before it is parsed, and a run of lines is cut into
// entries afterwards.
package document

import (
	"sort"
	"strings"

	"github.com/papersift/papersift/internal/document/pdf"
	"github.com/papersift/papersift/internal/paper"

	"github.com/papersift/papersift/internal/text/bibtex"
	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// Document is one file or text.
type Document struct {
	Blocks   []Block
	Pages    []pdf.Page // of a PDF
	Problems []Problem
	// Text is the decoded source, to which BibTeX entries' offsets refer; "" for a PDF or an archive.
	Text string
	// Omitted is the parts with an id that were left out on purpose, such as comments.
	Omitted []string
	// Lossy says that some bytes were not UTF-8. Each is U+FFFD in the text.
	Lossy bool
}

// Problem is a part that could not be read.
type Problem struct {
	Line int // 0 if it concerns the whole document
	Text string
}

// Kind is what a block is.
type Kind uint8

// The kinds of block.
const (
	Paragraph Kind = iota
	Heading
	Item
	Entry // known to be of a bibliography
	Footnote
	Row // of a table; tabs part its cells
	Caption
	Quotation
	Code
	Formula // set on lines of its own
	Fields  // a record
)

// Place is a line of the source. A word processor's file counts paragraphs instead.
type Place struct {
	Line int
	Page int // only in a PDF
}

// Block is a run of text that stands by itself. A line feed in Text is a break
// that the writer meant; a wrapped line is joined.
type Block struct {
	Kind Kind
	Place
	Level       int    // of a heading, or how deep in lists the block is
	Label       string // "3" for "[3]" or "3.", "^a" for a footnote, or a \bibitem's key
	Bracketed   bool   // the label is written "[3]"
	Text        string
	Spans       []Span       // by their starts
	Header      []string     // of a row's table
	Record      *Record      // of Fields
	Annotations *Annotations // of a row of CSV, which Text has on one line

	wraps []wrap
}

// wrap is where in a block's text another line of the source starts.
type wrap struct {
	offset int
	Place
}

// PlaceAt finds an offset of Text in the source.
func (b *Block) PlaceAt(offset int) Place {
	after := sort.Search(len(b.wraps), func(i int) bool { return b.wraps[i].offset > offset })
	if after == 0 {
		return b.Place
	}
	return b.wraps[after-1].Place
}

// Cells is the text of each of a row's cells.
func (b *Block) Cells() []string { return strings.Split(b.Text, "\t") }

// SpanKind is what a span is.
type SpanKind uint8

// The kinds of span.
const (
	Emphasis SpanKind = iota
	Strong
	Literal // code or maths
	Link
	Image // has no text
	Cite  // Target is keys, separated by commas
	Aside // a footnote or a remark that stands within a sentence
)

// Span marks a range of a block's text.
type Span struct {
	Kind       SpanKind
	Start, End int
	Target     string
	Title      string // of a link
	Line       int    // of a link's definition, if that is elsewhere
}

// Record is a reference whose parts come labelled, whatever the format. Its text is plain.
type Record struct {
	Key, Type          string
	Title, Date, Venue string
	Authors            []string
	Eprint             string   // fields that hold an arXiv id and nothing else
	Locators           []string // fields that say where the work is
	Remarks            []string // fields that may also mention other works
	BibTeX             *bibtex.Entry
	Annotations        *Annotations // nil if it has none
	Number             int          // orders the records of one line

	entry func() (paper.Entry, []string) // see Entry
}

var referencesTitle = lazyregexp.New(`(?i)^(?:references?(?: and notes| cited)?|bibliography|literature cited|works cited)$`)

// IsReferencesTitle reports the heading of a list of references.
func IsReferencesTitle(title string) bool {
	return referencesTitle.MatchString(strings.Trim(title, " .:"))
}
