package document

import (
	"bytes"
	"html"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/papersift/papersift/internal/text/words"
)

// markdownParser has no indented code, since pasted text is often indented, and no
// HTML blocks but hidden ones, since people write Markdown inside the others.
var markdownParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(hiddenHTMLParser{parser.NewHTMLBlockParser()}, 900),
			util.Prioritized(extension.NewFootnoteBlockParser(), 999),
			util.Prioritized(indentedParser{parser.NewParagraphParser()}, 1000),
		),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithParagraphTransformers(
			util.Prioritized(parser.LinkReferenceParagraphTransformer, 100),
			util.Prioritized(extension.NewTableParagraphTransformer(), 200),
		),
	)
})

type indentedParser struct{ parser.BlockParser }

func (indentedParser) CanAcceptIndentedLine() bool { return true }

type hiddenHTMLParser struct{ parser.BlockParser }

func (p hiddenHTMLParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	for _, opening := range []string{"<!--", "<script", "<style"} {
		if bytes.HasPrefix(bytes.TrimSpace(line), []byte(opening)) {
			return p.BlockParser.Open(parent, reader, pc)
		}
	}
	return nil, parser.NoChildren
}

// markdown reads one text, a chunk at a time.
type markdown struct {
	*builder
	html        htmlReader
	lineOf      func(line int) int // in the file, of a line of the text; both count from 1
	definitions *definitions
	fences      int  // how many fences this text is inside
	isProgram   bool // and whether one of them holds code

	source []byte // the chunk
	starts words.Lines
	before int // lines before the chunk
	level  int // of lists
	quoted bool
	goesOn bool // the next paragraph is the rest of a reference, which a year or a chunk has cut
}

// maxFences bounds the reading of a fence's content as Markdown.
const maxFences = 3

func (b *builder) readMarkdown(source string, lineOf func(int) int) {
	(&markdown{builder: b, lineOf: lineOf}).read(source)
}

func (m *markdown) read(source string) {
	m.html = htmlReader{nested: nested{builder: m.builder}, inMarkdown: true, closed: closedTags(source)}
	m.definitions = findDefinitions(source)
	for chunk := range chunks(source) {
		if m.stopped() {
			return
		}
		m.source, m.starts = []byte(chunk), words.IndexLines(chunk)
		context := sharedDefinitions{parser.NewContext(), m.definitions}
		m.blocks(markdownParser().Parse(text.NewReader(m.source), parser.WithContext(context)))
		m.before += strings.Count(chunk, "\n")
		m.goesOn = !m.isEmpty() && !strings.HasSuffix(chunk, "\n\n")
		if m.goesOn {
			m.out.LineBreak()
		}
	}
	m.end()
	m.addUnusedDefinitions()
}

func (m *markdown) moveTo(offset int) {
	if offset >= 0 {
		m.at.Line = m.lineOf(m.before + m.starts.At(offset))
	}
}

func (m *markdown) blocks(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		m.readBlock(node)
	}
}

func (m *markdown) readBlock(node ast.Node) {
	switch node := node.(type) {
	case *ast.Heading:
		if node.Lines().Len() == 1 && !m.isProgram {
			m.start(Block{Kind: Heading, Level: node.Level})
			m.inlines(node)
			m.end()
		} else {
			m.readParagraph(node)
		}
	case *ast.Paragraph, *ast.TextBlock:
		m.readParagraph(node)
	case *ast.ListItem:
		m.readItem(node)
	case *ast.Blockquote:
		outer := m.quoted
		m.quoted = true
		m.blocks(node)
		m.quoted = outer
	case *east.Footnote:
		m.start(Block{Kind: Footnote, Label: "^" + string(node.Ref), Bracketed: true})
		m.blocks(node)
	case *east.TableHeader, *east.TableRow:
		m.readRow(node)
	case *east.Table:
		m.end()
		m.table = table{}
		m.blocks(node)
	case *ast.FencedCodeBlock:
		m.readFence(node)
	case *ast.HTMLBlock:
		m.end()
		m.moveTo(node.Lines().At(0).Start)
		source := string(node.Lines().Value(m.source))
		if node.HasClosure() {
			source += string(node.ClosureLine.Value(m.source))
		}
		m.html.read(source)
	case *ast.LinkReferenceDefinition:
	default:
		m.blocks(node)
	}
}

func (m *markdown) readParagraph(node ast.Node) {
	kind := Paragraph
	if m.isProgram {
		kind = Code
	} else if m.quoted {
		kind = Quotation
	}
	if !m.goesOn || node.HasBlankPreviousLines() && node.PreviousSibling() != nil {
		m.paragraph(kind, m.level)
	}
	m.goesOn = false
	m.inlines(node)
}

func (m *markdown) readItem(node *ast.ListItem) {
	marker := bytes.TrimSpace(m.source[max(node.Pos(), 0):])
	number := string(marker[:len(marker)-len(bytes.TrimLeft(marker, "0123456789"))])
	m.goesOn = false
	m.level++
	defer func() { m.level-- }()
	if isYear(number, m.builder.block.Label) && !m.isEmpty() && !node.HasBlankPreviousLines() {
		m.out.LineBreak()
		m.moveTo(node.Pos())
		m.write(number + ". ")
		m.goesOn = true
	} else if m.isProgram {
		m.start(Block{Kind: Code, Level: m.level, Label: number})
	} else {
		m.start(Block{Kind: Item, Level: m.level, Label: number})
	}
	m.blocks(node)
}

func (m *markdown) readRow(row ast.Node) {
	m.start(Block{Kind: Row})
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		m.inlines(cell)
		if cell.NextSibling() != nil {
			m.write("\t")
		}
	}
	m.end()
}

// readFence reads the content of a code fence too, since models put whole answers there, and programs cite in their comments.
func (m *markdown) readFence(node *ast.FencedCodeBlock) {
	m.end()
	if node.Lines().Len() == 0 || m.fences == maxFences {
		return
	}
	source := string(node.Lines().Value(m.source))
	above := m.before + m.starts.At(node.Lines().At(0).Start) - 1
	lineOf := func(line int) int { return m.lineOf(above + line) }
	language := strings.ToLower(string(node.Language(m.source)))
	if m.readData(source, language, lineOf) == nil {
		return
	}
	isProse := slices.Contains([]string{"markdown", "md", "text", "txt", "plaintext"}, language)
	(&markdown{builder: m.builder, lineOf: lineOf, fences: m.fences + 1, isProgram: !isProse}).read(source)
}

func (m *markdown) inlines(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		m.inline(node)
	}
}

func (m *markdown) inline(node ast.Node) {
	switch node := node.(type) {
	case *ast.Text:
		m.readText(node)
	case *ast.Emphasis:
		m.within(node, Span{Kind: [...]SpanKind{Emphasis, Strong}[min(node.Level, 2)-1]})
	case *ast.CodeSpan:
		m.within(node, Span{Kind: Literal})
	case *ast.Link:
		m.readLink(node)
	case *ast.Image:
		m.moveTo(node.Pos())
		m.definitions.use(node.Reference)
		m.span(Span{Kind: Image, Target: string(node.Destination)}, "")
	case *ast.AutoLink:
		m.moveTo(node.Pos())
		m.write(string(node.Label(m.source)))
	case *ast.RawHTML:
		m.moveTo(node.Segments.At(0).Start)
		m.html.read(string(node.Segments.Value(m.source)))
	default:
		m.inlines(node)
	}
}

func (m *markdown) readText(node *ast.Text) {
	m.moveTo(node.Segment.Start)
	value := node.Segment.Value(m.source)
	if node.IsRaw() {
		m.write(string(value))
	} else if !m.html.hidden {
		m.write(unescaped(value))
	}
	if node.SoftLineBreak() || node.HardLineBreak() {
		m.out.LineBreak()
	}
}

func unescaped(value []byte) string {
	return html.UnescapeString(string(util.UnescapePunctuations(value)))
}

func (m *markdown) within(node ast.Node, s Span) {
	m.moveTo(node.Pos())
	m.openSpan(s)
	m.inlines(node)
	m.closeSpan(s.Kind)
}

func (m *markdown) readLink(node *ast.Link) {
	if citesByLabel(node, m.source) {
		m.moveTo(node.Pos())
		m.write("[")
		m.inlines(node)
		m.write("]")
		if node.Reference.Type == ast.ReferenceLinkFull {
			m.write("[" + string(node.Reference.Value) + "]")
		}
		return
	}
	link := Span{Kind: Link, Target: string(util.UnescapePunctuations(node.Destination)), Title: unescaped(node.Title)}
	if line := m.definitions.use(node.Reference); line > 0 {
		link.Line = m.lineOf(line)
	}
	m.within(node, link)
}

// addUnusedDefinitions makes an entry of each, since "[1]: address" is how many answers list their sources.
func (m *markdown) addUnusedDefinitions() {
	for _, d := range m.definitions.all {
		if d.used {
			continue
		}
		entry := Block{Kind: Item, Level: 1}
		entry.Label, entry.Bracketed, _ = labelOf("[" + string(d.Label()) + "]")
		m.start(entry)
		m.at.Line = m.lineOf(d.line)
		m.write(unescaped(d.Destination()))
		if len(d.Title()) > 0 {
			m.write(" “" + unescaped(d.Title()) + "”")
		}
	}
	m.end()
}
