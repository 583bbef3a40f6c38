package document

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// Annotations are the notes and tags that a record's owner gave it, as plain
// text; one of Tags may list several, with commas. They are private: they belong in no result and no request.
type Annotations struct{ Notes, Tags []string }

// add takes a field of any format, and ignores one that holds no note or tags.
func (a *Annotations) add(name, value string) {
	if strings.TrimSpace(value) == "" {
		return
	}
	switch fieldName(name) {
	case "note", "annote", "annotation", "extra":
		a.Notes = append(a.Notes, value)
	case "notes":
		a.Notes = append(a.Notes, fromHTMLNote(value))
	case "tag", "tags", "keyword":
		a.Tags = append(a.Tags, value)
	case "keywords", "manualtags", "automatictags", "mendeleytags":
		a.Tags = append(a.Tags, strings.Split(value, ";")...)
	}
}

// Mention reports whether a note contains text. The receiver may be nil.
func (a *Annotations) Mention(text string) bool {
	return a != nil && slices.ContainsFunc(a.Notes, func(note string) bool { return strings.Contains(note, text) })
}

func (a *Annotations) orNil() *Annotations {
	if len(a.Notes)+len(a.Tags) == 0 {
		return nil
	}
	return a
}

// annotationsOf reads an entry's private fields. BibTeX's note is not one, since styles print it.
func annotationsOf(e paper.Entry) *Annotations {
	own := Private(e)
	return own.orNil()
}

// dataAnnotations reads an object of JSON or YAML. Zotero lists objects such as {"tag": "x"}.
func dataAnnotations(n *node) *Annotations {
	var a Annotations
	for _, field := range n.items {
		a.add(field.name, field.text)
		for _, item := range field.items {
			a.add(field.name, item.text+item.child("tag").text+item.child("note").text)
		}
	}
	return a.orNil()
}

// guardedCell matches the apostrophe that keeps a spreadsheet from running a cell.
var guardedCell = lazyregexp.New(`^'([=+\-@＝＋－＠])`)

// rowAnnotations reads a row of a table.
func rowAnnotations(header, cells []string) *Annotations {
	var a Annotations
	for i, name := range header[:min(len(header), len(cells))] {
		a.add(name, guardedCell.ReplaceAllString(cells[i], "$1"))
	}
	return a.orNil()
}

var (
	htmlNote   = lazyregexp.New(`(?is)^\s*<(?:p|div|h[1-6]|ul|ol|blockquote|pre|table)\b.*</`)
	noteBlocks = strings.Fields("p div h1 h2 h3 h4 h5 h6 ul ol blockquote pre table")
	// betweenNotes is how Zotero's CSV joins an item's notes.
	betweenNotes = lazyregexp.New(`(</(?:p|div|h[1-6]|ul|ol|blockquote|pre|table)>\s*); <`)
	blankLines   = lazyregexp.New(`\s*\n\s*\n`)
)

// HTMLNoteText gives the text of a note that is known to be HTML.
func HTMLNoteText(note string) string { return fromHTMLNote("<div>" + note + "</div>") }

// fromHTMLNote gives the text of a note that Zotero wrote, and any other note as it is.
func fromHTMLNote(note string) string {
	if !htmlNote.MatchString(note) {
		return note
	}
	var text strings.Builder
	link := ""
	tokens := html.NewTokenizer(strings.NewReader(betweenNotes.ReplaceAllString(note, "$1<")))
	for tokens.Next() != html.ErrorToken {
		switch t := tokens.Token(); {
		case t.Type == html.TextToken:
			if strings.TrimSpace(t.Data) != "" || !strings.Contains(t.Data, "\n") {
				text.WriteString(t.Data)
			}
		case slices.Contains(noteBlocks, t.Data):
			if !strings.HasSuffix(text.String(), "\n- ") {
				text.WriteString("\n\n")
			}
		case t.Type == html.EndTagToken:
			if t.Data == "a" && link != "" && !strings.HasSuffix(text.String(), link) {
				text.WriteString(" (" + link + ")")
			}
		case t.Data == "a":
			link = Attributes(t.Attr).Get("href")
		case t.Data == "li":
			text.WriteString("\n- ")
		case t.Data == "br", t.Data == "tr":
			text.WriteString("\n")
		case t.Data == "td", t.Data == "th":
			text.WriteString(" ")
		}
	}
	return strings.TrimSpace(blankLines.ReplaceAllString(text.String(), "\n\n"))
}
