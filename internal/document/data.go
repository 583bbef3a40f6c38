package document

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/document/mention"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

var errNotData = errors.New("it is neither JSON nor YAML")

// frontMatter is the language of the YAML with which a text describes itself.
const frontMatter = "front matter"

// readData reads JSON or YAML. It adds nothing if it fails.
func (b *builder) readData(source, language string, lineOf func(int) int) (err error) {
	var values []*node
	isYAML := slices.Contains([]string{"yaml", "yml", "cff", frontMatter}, language)
	opening := strings.TrimSpace(source[:min(len(source), 1000)])
	switch {
	case isYAML:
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
	d := dataReader{b, lineOf, language == frontMatter}
	for _, value := range values {
		if value.child("nbformat").text != "" {
			d.readNotebook(value)
		} else {
			d.read(value, value.name)
		}
	}
	if isYAML {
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
	ofText bool // a title may be that of the text itself
}

// read is given the name of the nearest key, which the items of a list share.
func (d dataReader) read(n *node, name string) {
	switch {
	case d.stopped():
	case idIn(n.name) != "":
		d.readKeyed(n)
	case n.object && (d.readRecord(n, d.ofText && name == "") || d.readNamed(n)):
	case n.text != "":
		d.readScalar(n, name)
	default:
		for _, item := range n.items {
			d.read(item, cmp.Or(item.name, name))
		}
	}
}

// idIn returns the sound id that a key or a value consists of, or "".
func idIn(text string) string {
	if strings.Contains(text, " ") {
		return ""
	}
	if ids := mention.FindAll(text); len(ids) == 1 && ids[0].Fault == "" {
		return ids[0].Written
	}
	return ""
}

// readKeyed reads a value whose key is an id.
func (d dataReader) readKeyed(n *node) {
	id := &node{line: n.line, name: "arxiv", text: idIn(n.name)}
	if n.text != "" {
		d.addRow(id, &node{text: n.text})
		return
	}
	items := slices.DeleteFunc(slices.Clone(n.items), func(item *node) bool { return idIn(item.text) == id.text })
	d.read(&node{line: n.line, object: n.object, items: append(items, id)}, "")
}

// readNamed reads as a row an object that gives one id for a name, which may be no title.
func (d dataReader) readNamed(n *node) bool {
	name := slices.IndexFunc(n.items, func(item *node) bool {
		return (item.name == "name" || RoleOf(item.name) == Work) && strings.Contains(item.text, " ") && !mention.Has(item.text)
	})
	id := slices.IndexFunc(n.items, func(item *node) bool { return isOwnPlace(RoleOf(item.name)) && idIn(item.text) != "" })
	if name < 0 || id < 0 {
		return false
	}
	d.addRow(&node{line: n.items[id].line, name: "paper", text: n.items[name].text}, n.items[id])
	for i, item := range n.items {
		if i != name && idIn(item.text) != idIn(n.items[id].text) {
			d.read(item, item.name)
		}
	}
	return true
}

func isOwnPlace(role Role) bool { return role == Eprint || role == Locator || role == Work }

// addRow makes a row of scalars, under their keys.
func (d dataReader) addRow(cells ...*node) {
	var header, texts []string
	for _, cell := range cells {
		header = append(header, cell.name)
		texts = append(texts, strings.ReplaceAll(cell.text, "\t", " "))
	}
	d.start(Block{Kind: Row})
	d.at.Line = d.lineOf(cells[0].line)
	d.write(strings.Join(texts, "\t"))
	d.table = table{header: header, rows: maxTitleRows}
	d.end()
}

func (d dataReader) readScalar(n *node, name string) {
	isSpaced := strings.Contains(n.text, " ")
	hasAddress := len(mention.Addresses(n.text)) > 0
	switch {
	case isSpaced && (hasAddress || mention.Has(n.text)):
		d.readProse(n)
	case isSpaced, !hasAddress && len(mention.FindAll(n.text)) == 0:
	case strings.Count(n.name, " ") >= longestKey && mention.Has(n.text):
		d.addRow(&node{line: n.line, text: n.name}, &node{name: "link", text: n.text})
	default:
		d.addRow(&node{line: n.line, name: name, text: n.text})
	}
}

// longestKey is in words. A longer one says something of its value, as a title does.
const longestKey = 3

func (d dataReader) readProse(n *node) {
	lineOf := func(line int) int {
		if n.spread {
			return d.lineOf(n.line + line - 1)
		}
		return d.lineOf(n.line)
	}
	d.readMarkdown(d.readBibTeX(words.Normalise(n.text), lineOf), lineOf)
}

var cslMarkup = lazyregexp.New(`</?(?:i|b|sub|sup|span|em)\b[^>]*>`)

// readRecord reports false for an object that names no work, or only the text that it heads.
func (d dataReader) readRecord(n *node, isHead bool) bool {
	f := fields{}
	rest := d.locate(f, gather(n, f, ""))
	r := f.record()
	r.Annotations, r.entry = dataAnnotations(n), dataEntry(n)
	r.Key = cmp.Or(f.first("id", "citekey"), n.name)
	r.Title = tex.ToUnicode(strings.ReplaceAll(cslMarkup.ReplaceAllString(r.Title, ""), "&nbsp;", " "))
	isLocated := r.Eprint != "" || f.first("url", "doi") != "" || mention.Has(strings.Join(r.Locators, " "))
	namesNothing := len(r.Authors) == 0 && (r.Title == "" || !isLocated && r.Type+r.Date+r.Venue+f.first("id") == "")
	if r.entry == nil && namesNothing || !isLocated && isHead {
		return false
	}
	d.addRecord(r, d.lineOf(n.line), strings.Join(slices.Concat(f.all(Remark), f.all(Title)), " "))
	for _, item := range rest {
		d.read(item, item.name)
	}
	return true
}

// locate takes the work's address from a key of any name, if no known one has its id. It returns the other values.
func (d dataReader) locate(f fields, values []*node) (rest []*node) {
	hasID := len(f.all(Eprint)) > 0 || mention.Has(strings.Join(f.all(Locator), " "))
	for _, item := range values {
		role := RoleOf(item.name)
		isAddress := !strings.Contains(item.text, " ") && strings.Contains(item.text, "/") || role == Work && mention.OnlyIDs(item.text)
		isID := isAddress && len(mention.FindAll(item.text)) > 0
		isRepeat := isID && strings.Contains(strings.Join(slices.Concat(f.all(Eprint), f.all(Locator)), " "), idIn(item.text))
		if !isAddress || role == Related || role == Remark || isID && !isRepeat && (hasID || d.ofText) {
			rest = append(rest, item)
			continue
		}
		f.add("href", item.text)
		hasID = hasID || isID
	}
	return rest
}

// gather files an object's values by their roles, and returns those that are not about its own work.
func gather(n *node, f fields, within string) (rest []*node) {
	for _, item := range n.items {
		name := fieldName(item.name)
		role := roles[name]
		switch {
		case name == "entry" && item.child("fields").items != nil: // our own, which dataEntry reads
		case RoleOf(item.name) == Related:
			rest = append(rest, item)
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
		family := parts.first("nondroppingparticle") + " " + parts.first("family", "familynames", "lastname")
		given := parts.first("given", "givennames", "firstname")
		f.add("author", tex.ToUnicode(cmp.Or(author.text, parts.first("literal", "name"), family+", "+given)))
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
		reader.read(d.readBibTeX(words.Normalise(text), lineOf))
	}
}
