package document

import (
	"archive/zip"
	"cmp"
	"strconv"
	"strings"
)

// odtReader reads the content of a .odt.
type odtReader struct {
	nested
	spans    map[string]SpanKind // by the name of a style
	parents  map[string]string   // likewise
	numbered map[string]bool     // by the name of a list's style
	style    string              // that is being defined
	lists    []list
	notes    int
	inText   int // open paragraphs
}

func (b *builder) readOpenDocument(archive *zip.Reader) error {
	o := &odtReader{
		nested:   nested{builder: b},
		spans:    map[string]SpanKind{"Emphasis": Emphasis, "Strong_20_Emphasis": Strong},
		parents:  map[string]string{},
		numbered: map[string]bool{},
	}
	return b.walkPart(archive, "content.xml", xmlVisitor{o.begin, o.text, []string{"annotation", "tracked-changes", "note-citation", "desc"}})
}

func (o *odtReader) begin(t xmlTag) (end func()) {
	style := t.attribute("style-name")
	switch t.Name.Local {
	case "p":
		return o.beginText(blockOfStyle(cmp.Or(o.parents[style], style)))
	case "h":
		level, _ := strconv.Atoi(t.attribute("outline-level"))
		return o.beginText(Block{Kind: Heading, Level: max(level, 1)})
	case "list":
		o.lists = append(o.lists, list{ordered: o.numbered[style]})
		return func() { o.lists = o.lists[:len(o.lists)-1] }
	case "list-item":
		if o.holders == 0 {
			o.start(nextItem(o.lists))
		}
	case "table-row":
		return o.hold(Block{Kind: Row})
	case "table-cell":
		return func() { o.write("\t") }
	case "note":
		return o.beginNote()
	case "a":
		return o.beginSpan(Span{Kind: Link, Target: t.attribute("href"), Title: t.attribute("title")})
	case "span":
		if kind, marks := o.spans[style]; marks {
			return o.beginSpan(Span{Kind: kind})
		}
	case "s", "tab":
		o.write(" ")
	case "line-break":
		o.out.LineBreak()
	default:
		o.defineStyle(t)
	}
	return nil
}

func (o *odtReader) defineStyle(t xmlTag) {
	switch name := t.Name.Local; {
	case name == "style", name == "list-style":
		o.style = t.attribute("name")
		o.parents[o.style] = t.attribute("parent-style-name")
	case name == "list-level-style-number":
		o.numbered[o.style] = true
	case name == "text-properties" && t.attribute("font-style") == "italic":
		o.spans[o.style] = Emphasis
	case name == "text-properties" && t.attribute("font-weight") == "bold":
		o.spans[o.style] = Strong
	}
}

func (o *odtReader) beginText(block Block) (end func()) {
	o.inText++
	endParagraph := o.beginParagraph(block)
	return func() {
		o.inText--
		endParagraph()
	}
}

func (o *odtReader) beginNote() (end func()) {
	o.notes++
	o.holders++
	o.startNote("^" + strconv.Itoa(o.notes))
	return func() {
		o.holders--
		o.endNote()
	}
}

func (o *odtReader) text(_, text string) {
	if o.inText > 0 {
		o.write(strings.ReplaceAll(text, "\t", " "))
	}
}
