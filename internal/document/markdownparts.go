package document

import (
	"iter"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A syntax tree takes many times the memory of its text, and parsing cannot be
// interrupted, so a long text is parsed in chunks.
const (
	usualChunk   = 8 << 10
	longestChunk = 32 << 10
	longestFence = 1 << 20
)

// chunks cuts before a line that starts a block and is outside any fence, or else wherever it must.
func chunks(source string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, at := 0, 0
		afterBlank, fenced := false, false
		for line := range strings.Lines(source) {
			startsBlock := afterBlank && line[0] > ' ' || strings.ContainsRune("|[-*#", rune(line[0]))
			if at-start > longestChunk && (!fenced || at-start > longestFence) || at-start > usualChunk && startsBlock && !fenced {
				if !yield(source[start:at]) {
					return
				}
				start = at
			}
			for at += len(line); min(len(line), at-start) > 2*longestChunk; {
				end := start + longestChunk + strings.IndexByte(source[start+longestChunk:][:longestChunk], ' ') + 1
				if !yield(source[start:end]) {
					return
				}
				start = end
			}
			line = strings.TrimSpace(line)
			afterBlank = line == ""
			fenced = fenced != (strings.HasPrefix(line, "```") && strings.Count(line, "```") == 1)
		}
		yield(source[start:])
	}
}

// definition is the target of a reference link.
type definition struct {
	parser.Reference
	line int
	used bool
}

// definitions are those of a whole text, since any chunk may use them.
type definitions struct {
	all     []*definition
	byLabel map[string]*definition
}

func findDefinitions(source string) *definitions {
	found := &definitions{byLabel: map[string]*definition{}}
	number := 0
	for line := range strings.Lines(source) {
		number++
		line = strings.TrimLeft(line, " >")
		if !strings.HasPrefix(line, "[") || !strings.Contains(line, "]:") || strings.HasPrefix(line, "[^") || len(line) > usualChunk {
			continue
		}
		context := parser.NewContext()
		markdownParser().Parse(text.NewReader([]byte(line)), parser.WithContext(context))
		for _, reference := range context.References() {
			d := &definition{Reference: reference, line: number}
			found.all = append(found.all, d)
			if label := util.ToLinkReference(reference.Label()); found.byLabel[label] == nil {
				found.byLabel[label] = d
			}
		}
	}
	return found
}

// use returns the line of a link's definition, or 0 for a link that has none.
func (d *definitions) use(reference *ast.ReferenceLink) int {
	if reference == nil {
		return 0
	}
	found := d.byLabel[util.ToLinkReference(reference.Value)]
	if found == nil {
		return 0
	}
	found.used = true
	return found.line
}

// sharedDefinitions gives the parser of one chunk the definitions of all.
type sharedDefinitions struct {
	parser.Context
	definitions *definitions
}

func (s sharedDefinitions) Reference(label string) (parser.Reference, bool) {
	if d := s.definitions.byLabel[label]; d != nil {
		return d.Reference, true
	}
	return s.Context.Reference(label)
}

// citesByLabel reports "[3]", "[3][4]" and "[@key]", which cite an entry even if Markdown would make links of them.
func citesByLabel(link *ast.Link, source []byte) bool {
	label, isText := link.FirstChild().(*ast.Text)
	if link.Reference == nil || !isText || link.ChildCount() > 1 {
		return false
	}
	name := string(label.Segment.Value(source))
	return strings.HasPrefix(name, "@") || strings.Trim(name, "0123456789") == ""
}

// lineFeeds returns just those of text, to stand in its place.
func lineFeeds(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }
