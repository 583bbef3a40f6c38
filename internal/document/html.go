package document

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
)

// htmlReader reads a page, or the tags within Markdown. It goes by tokens, since a tree has no lines.
type htmlReader struct {
	nested
	inMarkdown bool
	closed     map[string]bool // the names that have an end tag somewhere in the Markdown
	hidden     bool
	elements   []element
	lists      []list
	pre        bool
	anchors    []string // the ids of the elements
	own        string   // the page's address or arXiv id, if it says
}

// nested builds blocks from elements that lie within each other, as those of HTML and XML do.
type nested struct {
	*builder
	holders int // open elements whose paragraphs all belong to one block
}

// element is an open tag, and what its end must do.
type element struct {
	name  string
	close func()
}

type list struct {
	ordered bool
	count   int
}

const maxDepth = 200

var spanTags = map[atom.Atom]SpanKind{
	atom.B: Strong, atom.Strong: Strong,
	atom.I: Emphasis, atom.Em: Emphasis, atom.Cite: Emphasis,
	atom.Code: Literal,
}

var paragraphTags = []atom.Atom{
	atom.P, atom.Div, atom.Section, atom.Article, atom.Title, atom.Hr, atom.Dd, atom.Details, atom.Summary,
	atom.Header, atom.Footer, atom.Nav, atom.Aside, atom.Main, atom.Figure, atom.Body,
}

// slideDirective is a comment whose text a slide shows.
var slideDirective = lazyregexp.New(`^\s*[\w-]*(?:foot|header)[\w-]*:`)

var endTag = lazyregexp.New(`</(\w+)>`)

func closedTags(source string) map[string]bool {
	closed := map[string]bool{}
	for _, tag := range endTag.FindAllStringSubmatch(source, -1) {
		closed[strings.ToLower(tag[1])] = true
	}
	return closed
}

func (h *htmlReader) read(source string) {
	tokens := html.NewTokenizer(strings.NewReader(source))
	for count := 1; tokens.Next() != html.ErrorToken; count++ {
		if count%5000 == 0 && h.stopped() {
			return
		}
		raw := string(tokens.Raw())
		next := h.at.Line + strings.Count(raw, "\n")
		h.take(tokens.Token(), raw)
		h.at.Line = next
	}
}

func (h *htmlReader) take(token html.Token, raw string) {
	switch isTag := token.Type != html.TextToken && token.Type != html.CommentToken; {
	case token.Type == html.CommentToken && h.inMarkdown && slideDirective.MatchString(token.Data):
		first := h.at.Line
		h.readMarkdown(token.Data, func(line int) int { return first + line - 1 })
	case token.Type == html.CommentToken, h.hidden && token.Type == html.TextToken:
		h.omit(token.Data)
	case token.Type == html.TextToken:
		h.text(token.Data)
	case isTag && h.inMarkdown && token.DataAtom == 0 && len(token.Attr) == 0 && token.Type == html.StartTagToken && !h.closed[token.Data]:
		h.write(raw) // such as <mask>
	case token.Type == html.EndTagToken:
		h.closeTo(token.Data)
	case token.Type != html.DoctypeToken:
		h.openTag(token)
	}
}

func (h *htmlReader) text(text string) {
	if !h.pre {
		h.flow(text)
		return
	}
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" && h.out.Last() == '\n' {
			h.start(Block{Kind: Code})
		}
		h.flow(line)
		if strings.HasSuffix(line, "\n") {
			h.out.LineBreak()
		}
	}
}

func (h *htmlReader) openTag(token html.Token) {
	if h.endsSibling(token.DataAtom) {
		h.closeTo(token.Data)
	}
	if len(h.elements) == maxDepth {
		h.closeTo(h.elements[maxDepth-1].name)
	}
	if id := Attributes(token.Attr).Get("id"); id != "" {
		h.anchors = append(h.anchors, id)
	}
	e := element{name: token.Data}
	if !h.hidden {
		e.close = h.begin(token, token.Attr)
	}
	h.elements = append(h.elements, e)
	isVoid := slices.Contains([]atom.Atom{atom.Br, atom.Img, atom.Hr, atom.Meta, atom.Link, atom.Input, atom.Wbr}, token.DataAtom)
	if isVoid || token.Type == html.SelfClosingTagToken {
		h.closeTo(token.Data)
	}
}

// endsSibling reports a tag whose like, still open, needs no end tag.
func (h *htmlReader) endsSibling(a atom.Atom) bool {
	if !slices.Contains([]atom.Atom{atom.Li, atom.Tr, atom.Td, atom.Th, atom.P, atom.Dt, atom.A}, a) {
		return false
	}
	for _, e := range slices.Backward(h.elements) {
		if e.name == a.String() || e.name == "ul" || e.name == "ol" || e.name == "table" {
			return e.name == a.String()
		}
	}
	return false
}

func (h *htmlReader) closeTo(name string) {
	if !slices.ContainsFunc(h.elements, func(e element) bool { return e.name == name }) {
		return
	}
	for {
		e := h.elements[len(h.elements)-1]
		h.elements = h.elements[:len(h.elements)-1]
		if e.close != nil {
			e.close()
		}
		if e.name == name {
			return
		}
	}
}

// Attributes are those of an HTML element.
type Attributes []html.Attribute

// Get returns a value, or "".
func (all Attributes) Get(name string) string {
	for _, a := range all {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// HasClass reports whether the element has any of some classes.
func (all Attributes) HasClass(names ...string) bool {
	for class := range strings.FieldsSeq(all.Get("class")) {
		if slices.Contains(names, class) {
			return true
		}
	}
	return false
}

// begin does what a start tag means, and returns what its end does.
func (h *htmlReader) begin(t html.Token, attributes Attributes) func() {
	switch a := t.DataAtom; {
	case a == atom.Script, a == atom.Style, a == atom.Template:
		return h.hide()
	case a == atom.Math && attributes.Get("alttext") != "":
		h.span(Span{Kind: Literal}, tex.ToUnicode("$"+strings.ReplaceAll(attributes.Get("alttext"), "%\n", "")+"$"))
		return h.hide()
	case a == atom.Meta && attributes.Get("property") == "og:url":
		h.own = attributes.Get("content")
	case attributes.Get("id") == "watermark-tr": // arXiv's stamp on a paper
		show, before := h.hide(), len(h.doc.Omitted)
		return func() {
			show()
			h.own = strings.Join(h.doc.Omitted[before:], " ")
		}
	case a == atom.Br:
		h.out.LineBreak()
	case a == atom.Img:
		h.omit(attributes.Get("alt"))
		h.span(Span{Kind: Image, Target: attributes.Get("src")}, "")
	case a == atom.Q:
		h.write("“")
		return func() { h.write("”") }
	case a == atom.A && attributes.Get("href") != "":
		target := strings.Join(strings.Fields(attributes.Get("href")), "")
		return h.beginSpan(Span{Kind: Link, Target: target, Title: attributes.Get("title")})
	}
	if kind, marks := spanTags[t.DataAtom]; marks && !h.pre {
		return h.beginSpan(Span{Kind: kind})
	}
	return h.beginBlock(t, attributes)
}

func (h *htmlReader) hide() func() {
	h.hidden = true
	return func() { h.hidden = false }
}

func (h *htmlReader) beginBlock(t html.Token, attributes Attributes) func() {
	switch a := t.DataAtom; {
	case attributes.HasClass("csl-entry", "ltx_bibitem"):
		return h.hold(Block{Kind: Entry})
	case len(t.Data) == 2 && t.Data[0] == 'h' && t.Data[1] >= '1' && t.Data[1] <= '6':
		return h.hold(Block{Kind: Heading, Level: int(t.Data[1] - '0')})
	case a == atom.Ul, a == atom.Ol, a == atom.Dl:
		first, _ := strconv.Atoi(attributes.Get("start"))
		h.lists = append(h.lists, list{ordered: a == atom.Ol, count: max(first-1, 0)})
		return func() { h.lists = h.lists[:len(h.lists)-1] }
	case a == atom.Li:
		return h.hold(nextItem(h.lists))
	case a == atom.Dt:
		h.start(nextItem(h.lists))
	case a == atom.Table:
		h.end()
		h.table = table{}
	case a == atom.Tr:
		return h.hold(Block{Kind: Row})
	case a == atom.Td, a == atom.Th:
		return func() { h.write("\t") }
	case a == atom.Caption, a == atom.Figcaption:
		return h.hold(Block{Kind: Caption})
	case a == atom.Blockquote:
		return h.hold(Block{Kind: Quotation})
	case a == atom.Pre:
		h.start(Block{Kind: Code})
		h.pre = true
		return func() {
			h.pre = false
			h.end()
		}
	case a == atom.Dd:
		h.out.LineBreak()
		h.holders++
		return func() { h.holders-- }
	case slices.Contains(paragraphTags, a):
		h.part()
		return h.part
	}
	return nil
}

// nextItem is of the innermost of the open lists.
func nextItem(lists []list) Block {
	item := Block{Kind: Item, Level: max(len(lists), 1)}
	if last := len(lists) - 1; last >= 0 && lists[last].ordered {
		lists[last].count++
		item.Label = strconv.Itoa(lists[last].count)
	}
	return item
}

// hold starts a block that takes in the paragraphs inside it.
func (h *nested) hold(block Block) func() {
	h.start(block)
	h.holders++
	return func() {
		h.holders--
		h.end()
	}
}

// part is the edge of a paragraph.
func (h *htmlReader) part() {
	switch {
	case h.holders == 0 && h.block.Kind != Row:
		h.paragraph(Paragraph, 0)
	case h.block.Kind == Entry, h.block.Kind == Row:
		h.write(" ")
	default:
		h.out.LineBreak()
	}
}
