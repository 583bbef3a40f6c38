package document

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/mention"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
)

var errNotData = errors.New("it is neither JSON nor YAML")

// readData reads JSON or YAML. It adds nothing if it fails.
func (b *builder) readData(source, language string, lineOf func(int) int) (err error) {
	var values []*node
	opening := strings.TrimSpace(source[:min(len(source), 1000)])
	switch {
	case language == "yaml" || language == "yml" || language == "cff":
		values, err = parseYAML(source)
	case strings.Contains(language, "json"), language == "ipynb", language == "" && strings.IndexAny(opening, "[{") == 0:
		values, err = b.parseJSON(source)
	default:
		err = errNotData
	}
	if err == nil && !slices.ContainsFunc(values, func(n *node) bool { return len(n.items) > 0 }) {
		return errNotData
	}
	if err != nil {
		return err
	}
	d := dataReader{b, lineOf}
	for _, value := range values {
		if value.child("nbformat").text != "" {
			d.readNotebook(value)
		} else {
			d.read(value, value.name)
		}
	}
	if language == "yaml" || language == "yml" {
		for _, comment := range yamlComment.FindAllString(source, -1) {
			b.omit(comment)
		}
	}
	return nil
}

var yamlComment = lazyregexp.New(`(?m)(?:^|\s)#.*`)

// dataReader takes an object with a title as a record, and any other text as prose.
type dataReader struct {
	*builder
	lineOf func(int) int
}

// read is given the name of the nearest key, which the items of a list share.
func (d dataReader) read(n *node, name string) {
	switch {
	case d.stopped():
	case n.object && d.readRecord(n):
	case n.text != "":
		d.readScalar(n, name)
	default:
		for _, item := range n.items {
			d.read(item, cmp.Or(item.name, name))
		}
	}
}

func (d dataReader) readScalar(n *node, name string) {
	if strings.Contains(n.text, " ") {
		if mention.Has(n.text) || len(mention.Addresses(n.text)) > 0 {
			d.readProse(n)
		}
		return
	}
	if len(mention.FindAll(n.text)) > 0 || len(mention.Addresses(n.text)) > 0 {
		d.start(Block{Kind: Row})
		d.at.Line = d.lineOf(n.line)
		d.write(n.text)
		d.table = table{header: []string{name}, rows: maxTitleRows}
		d.end()
	}
}

func (d dataReader) readProse(n *node) {
	lineOf := func(line int) int {
		if n.spread {
			return d.lineOf(n.line + line - 1)
		}
		return d.lineOf(n.line)
	}
	d.readMarkdown(d.readBibTeX(normalised(n.text), lineOf), lineOf)
}

var cslMarkup = lazyregexp.New(`</?(?:i|b|sub|sup|span|em)\b[^>]*>`)

// readRecord reports false for an object that names no work.
func (d dataReader) readRecord(n *node) bool {
	f := fields{}
	rest := gather(n, f, "")
	r := f.record()
	r.Key = cmp.Or(f.first("id"), f.first("citekey"), n.name)
	r.Title = tex.ToUnicode(cslMarkup.ReplaceAllString(r.Title, ""))
	isLocated := r.Eprint != "" || f.first("url") != "" || f.first("doi") != "" || mention.Has(strings.Join(r.Locators, " "))
	if r.Title == "" && len(r.Authors) == 0 || !isLocated && len(r.Authors) == 0 && r.Type+r.Date+r.Venue+f.first("id") == "" {
		return false
	}
	d.addRecord(r, d.lineOf(n.line), strings.Join(slices.Concat(f.all(Remark), f.all(Title)), " "))
	for _, item := range rest {
		d.read(item, item.name)
	}
	return true
}

// gather files an object's values by their roles, and returns those that are not about its own work.
func gather(n *node, f fields, within string) (rest []*node) {
	for _, item := range n.items {
		name := fieldName(item.name)
		role := roles[name]
		switch isAddress := !strings.Contains(item.text, " ") && strings.Contains(item.text, "/"); {
		case within != "" && role == Title:
			f.add(within+name, item.text)
		case role == Authors && within == "":
			gatherAuthors(item, f)
		case item.object && within == "" && (name == "parent" || item.child("title").text == "") && role != Date && role != Title:
			rest = append(rest, gather(item, f, name)...)
		case role == Remark && item.text != "" && !slices.Contains([]string{"note", "annote", "extra", "abstract", "keywords", "comment"}, name):
			rest = append(rest, item)
		case role != Other && role != Work, name == "type", name == "subtitle", name == "citekey":
			f.add(name, flattened(item))
		case isAddress, role == Work && mention.OnlyIDs(item.text):
			f.add("href", item.text)
		default:
			rest = append(rest, item)
		}
	}
	return rest
}

func gatherAuthors(n *node, f fields) {
	if n.object || n.text != "" {
		n = &node{items: []*node{n}}
	}
	for _, author := range n.items {
		parts := fields{}
		for _, part := range author.items {
			parts.add(part.name, part.text)
		}
		family := parts.first("nondroppingparticle") + " " + cmp.Or(parts.first("family"), parts.first("familynames"), parts.first("lastname"))
		given := cmp.Or(parts.first("given"), parts.first("givennames"), parts.first("firstname"))
		f.add("author", tex.ToUnicode(cmp.Or(author.text, parts.first("literal"), parts.first("name"), family+", "+given)))
	}
}

// flattened is any value as text, since programs differ in what they make a list or a number.
func flattened(n *node) string {
	parts := []string{n.text}
	for _, item := range n.items {
		parts = append(parts, flattened(item))
	}
	return strings.Join(parts, " ")
}

// readNotebook reads the cells that someone wrote, and not what they printed.
func (d dataReader) readNotebook(notebook *node) {
	for _, cell := range notebook.child("cells").items {
		source := cell.child("source")
		text := source.text
		for _, line := range source.items {
			text += line.text
		}
		lineOf := func(line int) int {
			if line <= len(source.items) {
				return d.lineOf(source.items[line-1].line)
			}
			return d.lineOf(source.line)
		}
		d.omit(flattened(cell.child("outputs")))
		reader := &markdown{builder: d.builder, lineOf: lineOf, isProgram: cell.child("cell_type").text == "code"}
		reader.read(d.readBibTeX(normalised(text), lineOf))
	}
}
