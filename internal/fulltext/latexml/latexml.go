// Package latexml reads the paper in one of arXiv's HTML pages. LaTeXML makes
// those, and gives their structure in classes and not in tags.
package latexml

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Why a page gives no paper.
var (
	ErrNoArticle = errors.New("the page holds no article")
	ErrCutShort  = errors.New("the page ends within its article")
)

// Read returns the article's blocks. The title is a heading of level 0, and a heading with no text marks the end
// of the abstract or the bibliography. The Label of a heading or an entry is its number, and of a row its table's.
func Read(page []byte) ([]document.Block, error) {
	root, err := html.Parse(bytes.NewReader(page))
	if err != nil {
		return nil, ErrNoArticle
	}
	for n := range root.Descendants() {
		if n.DataAtom != atom.Article || !hasClass(n, "ltx_document") {
			continue
		}
		if !bytes.Contains(page, []byte("</article>")) { // the parser closes whatever is open
			return nil, ErrCutShort
		}
		r := &reader{citedAs: map[string]string{}}
		r.children(n)
		r.end()
		return r.blocks, nil
	}
	return nil, ErrNoArticle
}

type reader struct {
	writer
	notes     int
	equations int // that are open
	tables    tables
	// citedAs has the numbers by which the text cites entries, by their anchors. An entry's own label may be authors and a year.
	citedAs map[string]string
}

var headingLevels = map[string]int{
	"ltx_title_abstract": 1, "ltx_title_part": 1, "ltx_title_chapter": 1, "ltx_title_section": 1, "ltx_title_appendix": 1,
	"ltx_title_bibliography": 1, "ltx_title_acknowledgements": 1,
	"ltx_title_subsection": 2, "ltx_title_subsubsection": 3, "ltx_title_paragraph": 4, "ltx_title_subparagraph": 5,
}

var (
	skippedTags    = []atom.Atom{atom.Button, atom.Nav, atom.Annotation, atom.Script, atom.Style, atom.Img}
	skippedClasses = []string{
		"ltx_authors", "ltx_dates", "ltx_ERROR", "ltx_phantom", "ltx_listing_data", "ltx_bib_cited",
		"ltx_note_mark", "ltx_note_type", "ltx_tag_note",
	}
	inlineTags    = []atom.Atom{atom.A, atom.Em, atom.Cite, atom.Code}
	paragraphTags = []atom.Atom{atom.P, atom.Div, atom.Section, atom.Hr, atom.Details, atom.Summary, atom.Header, atom.Footer, atom.Figure}
)

func attribute(n *html.Node, name string) string { return document.Attributes(n.Attr).Get(name) }

func hasClass(n *html.Node, names ...string) bool {
	return document.Attributes(n.Attr).HasClass(names...)
}

func (r *reader) children(n *html.Node) {
	for child := range n.ChildNodes() {
		switch child.Type {
		case html.TextNode:
			r.runIn = r.runIn && strings.TrimSpace(child.Data) == ""
			r.write(child.Data)
		case html.ElementNode:
			r.element(child)
		}
	}
}

// captured reads an element, and takes what that wrote back out of the block.
func (r *reader) captured(n *html.Node) string {
	start := len(r.text)
	r.children(n)
	start = min(start, len(r.text))
	text := string(r.text[start:])
	r.text = r.text[:start]
	return text
}

// spaced reads an element that is set apart from what follows it.
func (r *reader) spaced(n *html.Node) {
	r.children(n)
	r.write(" ")
}

// within reads an element as one block, with all the paragraphs inside it.
func (r *reader) within(block document.Block, read func()) {
	r.start(block)
	r.holders++
	read()
	r.holders--
	r.end()
}

func (r *reader) asBlock(n *html.Node, block document.Block) {
	r.within(block, func() { r.children(n) })
}

func (r *reader) element(n *html.Node) {
	switch tag := n.DataAtom; {
	case slices.Contains(skippedTags, tag), hasClass(n, skippedClasses...):
	case tag == atom.Math && attribute(n, "alttext") != "":
		r.maths(attribute(n, "alttext"))
	case hasClass(n, "ltx_note"):
		r.notes++
		r.footnote(strconv.Itoa(r.notes), func() { r.children(n) })
	case hasClass(n, "ltx_abstract", "ltx_bibliography") && r.holders == 0:
		r.end()
		r.children(n)
		r.end()
		r.blocks = append(r.blocks, document.Block{Kind: document.Heading, Level: 1})
	case hasClass(n, "ltx_tag_item"):
		r.itemLabel(n)
	case hasClass(n, "ltx_tag") && (r.block.Kind == document.Heading || r.block.Kind == document.Entry) && len(r.text) == 0:
		r.block.Label = strings.Trim(withoutBrackets.Replace(r.captured(n)), " .-")
	case hasClass(n, "ltx_equation", "ltx_equationgroup"):
		r.equation(n)
	case r.equations > 0:
		r.spaced(n)
	case tag == atom.Sup, tag == atom.Sub:
		r.script(n)
	case hasClass(n, "ltx_tabular", "ltx_tr", "ltx_td"):
		r.tablePart(n)
	case r.tables.open > 0 && !slices.Contains(inlineTags, tag) && !hasClass(n, "ltx_text"):
		r.spaced(n)
	case hasClass(n, "ltx_title"):
		r.title(n)
	case hasClass(n, "ltx_caption"):
		r.asBlock(n, document.Block{Kind: document.Caption})
	case hasClass(n, "ltx_listing"):
		r.asBlock(n, document.Block{Kind: document.Code})
	case hasClass(n, "ltx_lst_space") && r.text.Last() == '\n' && n.FirstChild != nil:
		r.verbatim(strings.Repeat(" ", utf8.RuneCountInString(n.FirstChild.Data)))
	case hasClass(n, "ltx_bibitem"):
		r.entry(n)
	case hasClass(n, "ltx_bib_author"):
		r.children(n)
		if r.text.Last() != '.' {
			r.write(".")
		}
	case hasClass(n, "ltx_bibblock"), n.Data == "foreignObject", n.Data == "text": // the last two are a drawing's labels
		r.spaced(n)
	default:
		r.plainElement(n)
	}
}

// plainElement goes by the tag.
func (r *reader) plainElement(n *html.Node) {
	switch tag := n.DataAtom; {
	case tag == atom.A:
		r.link(n)
	case tag == atom.Br:
		r.text.LineBreak()
	case tag == atom.Q:
		r.write("“")
		r.children(n)
		r.write("”")
	case tag == atom.Li:
		r.asBlock(n, document.Block{Kind: document.Item})
	case tag == atom.Blockquote:
		r.asBlock(n, document.Block{Kind: document.Quotation})
	case tag == atom.Dt:
		r.start(document.Block{Kind: document.Item})
		r.children(n)
	case tag == atom.Dd:
		r.text.LineBreak()
		r.holders++
		r.children(n)
		r.holders--
	case tag == atom.Pre:
		r.within(document.Block{Kind: document.Code}, func() {
			for part := range n.Descendants() {
				if part.Type == html.TextNode {
					r.verbatim(strings.ReplaceAll(words.Normalise(part.Data), "\t", "    "))
				}
			}
		})
	case slices.Contains(paragraphTags, tag):
		r.paragraphEdge()
		r.children(n)
		r.paragraphEdge()
	default:
		r.children(n)
	}
}

func (r *reader) maths(source string) {
	r.runIn = false
	if r.equations == 0 || r.tables.open > 0 {
		r.write(tex.Maths(source))
		return
	}
	for i, row := range strings.Split(tex.Display(source), "\n") {
		if i > 0 {
			r.text.LineBreak()
		}
		r.write(row)
	}
}

// script keeps 10² from becoming 102. A citation's number stays as it is.
func (r *reader) script(n *html.Node) {
	links := len(r.block.Spans)
	text := r.captured(n)
	if text != "" && len(r.block.Spans) == links {
		text = tex.Script(n.DataAtom == atom.Sup, text)
	}
	r.verbatim(text)
}

// itemLabel drops a bullet, and keeps a number or a term, to which the text may refer.
func (r *reader) itemLabel(n *html.Node) {
	if label := r.captured(n); strings.ContainsFunc(label, words.InWord) {
		r.verbatim(label)
	}
	r.write(" ")
	r.runIn = true
}

func (r *reader) title(n *html.Node) {
	level := 0
	for class := range strings.FieldsSeq(attribute(n, "class")) {
		level = max(level, headingLevels[class])
	}
	if hasClass(n, "ltx_title_document") || level > 0 && r.holders == 0 {
		r.asBlock(n, document.Block{Kind: document.Heading, Level: level})
		return
	}
	// A theorem's or a proof's title opens its first paragraph.
	r.paragraphEdge()
	r.spaced(n)
	r.runIn = true
}

func (r *reader) equation(n *html.Node) {
	r.equations++
	if r.equations == 1 && r.holders == 0 {
		r.start(document.Block{Kind: document.Formula})
		r.children(n)
		r.end()
	} else {
		r.text.LineBreak()
		r.children(n)
		r.text.LineBreak()
	}
	r.equations--
}
