package document

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// node is a value of JSON or YAML.
type node struct {
	line   int
	name   string // its key, in an object
	text   string // of a scalar
	items  []*node
	start  int    // of raw in the source
	raw    string // a value of JSON as it is written
	object bool
	spread bool // its text's lines are lines of the file
}

func (n *node) child(name string) *node {
	for _, item := range n.items {
		if item.name == name {
			return item
		}
	}
	return &node{}
}

// Limits on a tree, which takes far more memory than its text.
const (
	maxNodes     = 2_000_000
	maxYAMLBytes = 4 << 20
)

var errTooLarge = errors.New("it has too many values, or nests too deep")

// notJSON is what models and people add: a comment line, a trailing comma.
var notJSON = lazyregexp.New(`(?m)^[ \t]*//.*|,(\s*[\]}])`)

// parseJSON reads any number of values, as JSON Lines has them.
func (b *builder) parseJSON(source string) ([]*node, error) {
	values, err := b.parseStrictJSON(source)
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		return b.parseStrictJSON(notJSON.ReplaceAllString(source, "$1"))
	}
	return values, err
}

func (b *builder) parseStrictJSON(source string) ([]*node, error) {
	decoder := json.NewDecoder(strings.NewReader(source))
	decoder.UseNumber()
	open := []*node{{}}
	line, counted, key, hasKey := 1, 0, "", false
	for count := 1; ; count++ {
		token, err := decoder.Token()
		switch {
		case err == io.EOF && len(open) == 1:
			return open[0].items, nil
		case err != nil:
			return nil, err
		case count > maxNodes || len(open) > maxDepth:
			return nil, errTooLarge
		case count%10_000 == 0 && b.stopped():
			return nil, b.ctx.Err()
		}
		passed := source[counted:decoder.InputOffset()] // the token, and the separators before it
		line += strings.Count(passed, "\n")
		counted += len(passed)
		parent := open[len(open)-1]
		delimiter, _ := token.(json.Delim)
		switch {
		case delimiter == '}' || delimiter == ']':
			parent.raw = source[parent.start:counted]
			open = open[:len(open)-1]
		case parent.object && !hasKey:
			key, hasKey = fmt.Sprint(token), true
		default:
			n := &node{line: line, name: key, object: delimiter == '{', start: counted - 1, raw: strings.TrimLeft(passed, ":, \t\r\n")}
			parent.items = append(parent.items, n)
			key, hasKey = "", false
			if delimiter != 0 {
				open = append(open, n)
			} else if token != nil {
				n.text = fmt.Sprint(token)
			}
		}
	}
}

func parseYAML(source string) (values []*node, err error) {
	if len(source) > maxYAMLBytes {
		return nil, errTooLarge
	}
	decoder := yaml.NewDecoder(strings.NewReader(source))
	for {
		var root yaml.Node
		err := decoder.Decode(&root)
		if err == io.EOF {
			return values, nil
		}
		if err != nil {
			return nil, err
		}
		values = append(values, fromYAML(&root).items...)
	}
}

// fromYAML converts a YAML node. Aliases are not followed, since their targets are read where they stand.
func fromYAML(y *yaml.Node) *node {
	n := &node{line: y.Line, object: y.Kind == yaml.MappingNode}
	if y.Kind == yaml.ScalarNode && y.Tag != "!!null" {
		n.text = y.Value
	}
	if y.Style == yaml.LiteralStyle {
		n.line++
		n.spread = true
	}
	for i, child := range y.Content {
		if n.object && i%2 == 0 {
			continue
		}
		item := fromYAML(child)
		if n.object {
			item.name = y.Content[i-1].Value
		}
		n.items = append(n.items, item)
	}
	return n
}
