package fulltext

import (
	"cmp"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
)

var kinds = map[document.Kind]Kind{
	document.Item:     Item,
	document.Caption:  Caption,
	document.Formula:  Formula,
	document.Code:     Listing,
	document.Footnote: Footnote,
}

var (
	// looseStop is what is left where a footnote or an unknown macro was taken out.
	looseStop = lazyregexp.New(`([\pL\pN)\]]) ([.,;](?: |$))`)
	// bareLinks is the end of a reference whose addresses were only behind its words. Its year may follow.
	bareLinks = lazyregexp.New(` External Links:(?: (?:Link|Document),?)+( \(\d{4}\))?$`)
)

// assembler puts blocks in their sections.
type assembler struct {
	Text
	title string
	open  []openSection
	// The table that the last row went into, which its footnotes may have come after.
	table        string
	tablePassage int
	hasEntries   bool // the references are marked as such
	inReferences bool
}

// openSection has not ended yet.
type openSection struct {
	index int
	level int // of its heading, which may skip some
}

func assemble(p arxiv.Paper, source string, blocks []document.Block) *assembler {
	a := &assembler{Text: Text{Paper: p, Source: source, Edition: edition}}
	a.hasEntries = slices.ContainsFunc(blocks, func(b document.Block) bool { return b.Kind == document.Entry })
	for _, b := range withHeadings(p, blocks) {
		switch {
		case b.Kind == document.Heading && b.Level == 0:
			a.title = b.Text
		case b.Kind == document.Heading:
			a.addHeading(b)
		case strings.TrimSpace(b.Text) == "":
		case b.Kind == document.Entry, a.inReferences && !a.hasEntries && (b.Kind == document.Paragraph || b.Kind == document.Item):
			a.addReference(b)
		case b.Kind == document.Row:
			a.addRow(b)
		default:
			a.addBlock(b)
		}
	}
	a.closeSections(1)
	a.Sections = slices.DeleteFunc(a.Sections, func(s Section) bool { return s.First == s.End })
	return a
}

func (a *assembler) addRow(b document.Block) {
	cells := strings.Split(strings.TrimSuffix(strings.ReplaceAll(b.Text, "|", "∣"), "\t"), "\t")
	for i, cell := range cells {
		cells[i] = words.Clean(cell)
	}
	row := "| " + strings.Join(cells, " | ") + " |"
	if b.Label != "" && b.Label == a.table {
		a.Passages[a.tablePassage].Text += "\n" + row
		return
	}
	a.table, a.tablePassage = b.Label, len(a.Passages)
	a.add(Table, row)
}

func (a *assembler) addHeading(b document.Block) {
	a.closeSections(b.Level)
	s := Section{
		Number: words.Clean(strings.TrimPrefix(b.Label, "Appendix")),
		Title:  strings.TrimRight(words.Clean(b.Text), ".:"),
		Level:  len(a.open) + 1,
		First:  len(a.Passages),
	}
	a.inReferences = document.IsReferencesTitle(s.Title)
	if a.inReferences && a.hasEntries { // only what strays among the entries is left in it
		s.Number, s.Title = "", backTitle
	}
	a.open = append(a.open, openSection{len(a.Sections), b.Level})
	a.Sections = append(a.Sections, s)
}

func (a *assembler) closeSections(level int) {
	for last := len(a.open) - 1; last >= 0 && a.open[last].level >= level; last-- {
		a.Sections[a.open[last].index].End = len(a.Passages)
		a.open = a.open[:last]
	}
}

func (a *assembler) addBlock(b document.Block) {
	kind := cmp.Or(kinds[b.Kind], Paragraph)
	if kind == Listing || kind == Formula {
		a.add(kind, strings.TrimLeft(words.Printable(b.Text), "\n"))
	} else {
		a.add(kind, tidy(b.Text))
	}
}

func tidy(text string) string { return looseStop.ReplaceAllString(words.Clean(text), "$1$2") }

// add names a section that has no number by those around it too.
func (a *assembler) add(kind Kind, text string) {
	var names []string
	for _, open := range a.open {
		s := a.Sections[open.index]
		if s.Number != "" {
			names = nil
		}
		names = append(names, s.Name())
	}
	a.Passages = append(a.Passages, Passage{Section: strings.Join(names, ": "), Text: text, Kind: kind})
}

func (a *assembler) addReference(b document.Block) {
	r := Reference{Label: words.Clean(b.Label), Text: bareLinks.ReplaceAllString(tidy(b.Text), "$1")}
	ids := mention.Find(b.Text)
	for _, span := range b.Spans {
		ids = append(ids, mention.InAddress(span.Target)...)
	}
	for _, id := range ids {
		r.ID = cmp.Or(r.ID, id.ID.String())
	}
	a.References = append(a.References, r)
}
