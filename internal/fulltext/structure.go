package fulltext

import (
	"cmp"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/mention"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
)

var kinds = map[document.Kind]Kind{
	document.Item:     Item,
	document.Caption:  Caption,
	document.Row:      Table,
	document.Formula:  Formula,
	document.Code:     Listing,
	document.Footnote: Footnote,
}

var (
	referencesTitle = lazyregexp.New(`(?i)^(?:references?(?: and notes)?|bibliography|literature cited|works cited)$`)
	numberedTitle   = lazyregexp.New(`^(?:(?i:appendix) )?((?:\d{1,2}|[A-Z]|[IVX]{1,4})(?:\.\d{1,2})*)[.:]? +(\S.*)`)
)

// untitled names text that comes under no heading.
const untitled = "(no heading)"

// assembler puts blocks in their sections.
type assembler struct {
	Text
	title        string
	open         []int // sections that have not ended
	inReferences bool
}

func assemble(source string, blocks []document.Block) *assembler {
	a := &assembler{Text: Text{Source: source}}
	if source == PDF {
		blocks = withReferencesTitle(blocks)
	}
	afterRow := false
	for i := range blocks {
		b := &blocks[i]
		isRow := b.Kind == document.Row && source == HTML
		switch {
		case b.Kind == document.Heading && b.Level == 0:
			a.title = b.Text
		case b.Kind == document.Heading:
			a.addHeading(b)
		case strings.TrimSpace(b.Text) == "":
			continue
		case b.Kind == document.Entry, a.inReferences && b.Kind != document.Caption && a.takesAsReference(b):
			a.addReference(b)
		case isRow && afterRow && len(a.Passages) > 0:
			a.Passages[len(a.Passages)-1].Text += "\n" + rowOf(b)
		case isRow:
			a.add(Table, rowOf(b))
		default:
			a.addBlock(b)
		}
		afterRow = isRow
	}
	a.closeSections(1)
	a.Sections = slices.DeleteFunc(a.Sections, func(s Section) bool { return s.First == s.End })
	return a
}

func rowOf(b *document.Block) string {
	cells := strings.Split(strings.TrimSuffix(strings.ReplaceAll(b.Text, "|", "∣"), "\t"), "\t")
	for i, cell := range cells {
		cells[i] = words.Clean(cell)
	}
	return "| " + strings.Join(cells, " | ") + " |"
}

func (a *assembler) addHeading(b *document.Block) {
	s := Section{Number: strings.TrimPrefix(b.Label, "Appendix "), Title: words.Clean(b.Text), Level: b.Level, First: len(a.Passages)}
	if parts := numberedTitle.FindStringSubmatch(s.Title); parts != nil && a.Source == PDF {
		s.Number, s.Title = parts[1], parts[2]
	}
	s.Title = strings.TrimRight(s.Title, ".:")
	a.inReferences = referencesTitle.MatchString(s.Title)
	a.closeSections(s.Level)
	a.open = append(a.open, len(a.Sections))
	a.Sections = append(a.Sections, s)
}

func (a *assembler) closeSections(level int) {
	for len(a.open) > 0 && a.Sections[a.open[len(a.open)-1]].Level >= level {
		a.Sections[a.open[len(a.open)-1]].End = len(a.Passages)
		a.open = a.open[:len(a.open)-1]
	}
}

func (a *assembler) addBlock(b *document.Block) {
	kind, text := cmp.Or(kinds[b.Kind], Paragraph), words.Printable(b.Text)
	switch {
	case kind == Table: // a PDF's bars and tabs say nothing
		kind = Paragraph
	case kind == Item && b.Bracketed:
		kind, text = Paragraph, "["+b.Label+"] "+text
	case kind == Item && a.Source == PDF && b.Label != "":
		kind, text = Paragraph, b.Label+". "+text
	}
	if kind != Listing && kind != Formula {
		text = words.Clean(text)
	}
	a.add(kind, text)
}

func (a *assembler) add(kind Kind, text string) {
	// What follows the abstract with no heading is the body, and not more of the abstract.
	const longestAbstract = 2500
	inAbstract := len(a.open) > 0 && strings.EqualFold(a.Sections[a.open[0]].Title, "abstract")
	if inAbstract && a.Chars(Section{First: a.Sections[a.open[0]].First, End: len(a.Passages)}) > longestAbstract {
		a.closeSections(1)
	}
	if len(a.open) == 0 {
		a.addHeading(&document.Block{Text: untitled, Level: 1})
	}
	innermost := a.Sections[a.open[len(a.open)-1]]
	name := innermost.Name()
	for _, outer := range slices.Backward(a.open[:len(a.open)-1]) {
		if innermost.Number == "" {
			innermost = a.Sections[outer]
			name = innermost.Name() + ": " + name
		}
	}
	a.Passages = append(a.Passages, Passage{Section: name, Text: text, Kind: kind})
}

// takesAsReference is false for what a PDF has after its references with no heading.
func (a *assembler) takesAsReference(b *document.Block) bool {
	return a.Source == HTML || b.Label != "" || words.HasYear(b.Text) || mention.Has(b.Text) || a.isRestOfReference(b)
}

// isRestOfReference spots the end of an entry that a column or a page has cut off.
func (a *assembler) isRestOfReference(b *document.Block) bool {
	last := len(a.References) - 1
	if a.Source == HTML || last < 0 || b.Label != "" || len(b.Text) > 400 {
		return false
	}
	authors, _ := names.Leading(b.Text)
	return len(authors.Names) == 0 && !strings.Contains(b.Text[:min(len(b.Text), 40)], ". 20") || a.References[last].Label != ""
}

func (a *assembler) addReference(b *document.Block) {
	ids := mention.Find(b.Text)
	for _, span := range b.Spans {
		ids = append(ids, mention.InAddress(span.Target)...)
	}
	if !a.isRestOfReference(b) {
		a.References = append(a.References, Reference{Label: b.Label})
	}
	r := &a.References[len(a.References)-1]
	r.Text = words.Clean(r.Text + " " + b.Text)
	for _, id := range ids {
		r.ID = cmp.Or(r.ID, id.ID.String())
	}
}

// withReferencesTitle gives one to the numbered list with which a physics paper ends.
func withReferencesTitle(blocks []document.Block) []document.Block {
	first := -1
	for i, b := range blocks {
		if b.Kind == document.Heading && referencesTitle.MatchString(strings.TrimLeft(b.Text, "0123456789. ")) {
			return blocks
		}
		if b.Bracketed && b.Label == "1" {
			first = i
		}
	}
	if first < 0 {
		return blocks
	}
	return slices.Insert(blocks, first, document.Block{Kind: document.Heading, Level: 1, Text: "References"})
}
