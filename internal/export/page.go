package export

import (
	"fmt"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/plainjson"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// Page is a Markdown file of one paper: YAML front matter, and the body after it.
func Page(p paper.Paper, o Options) (front, body string) {
	body = "\n" + description(p) + MarkdownNote(p)
	if o.Demo {
		body = paragraph("", demoNotice) + body
	}
	return frontMatter(p), body + "\n"
}

// frontMatter writes each value as JSON, which is also YAML, so that it stays text.
// Pandoc reads the title and the authors as Markdown; Obsidian links by the alias.
func frontMatter(p paper.Paper) string {
	var b strings.Builder
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&b, "%s: %s\n", name, plainjson.Compact(value))
		}
	}
	list := func(name string, values []string, spell func(string) string) {
		if len(values) > 0 {
			b.WriteString(name + ":\n")
		}
		for _, value := range values {
			fmt.Fprintf(&b, "  - %s\n", plainjson.Compact(spell(value)))
		}
	}
	plainTitle := tex.ToUnicode(title(p))
	field("title", MarkdownLabel(plainTitle))
	list("aliases", []string{plainTitle}, words.Clean)
	list("author", names.Display(p.Authors), MarkdownLabel)
	field("date", date(p, "-"))
	field("citekey", p.Key)
	field("arxiv", p.ID.Base)
	field("doi", doi(p))
	field("url", p.ID.AbsURL())
	if p.Publication != nil {
		field("venue", place(p))
	} else {
		field("venue", paper.Venue(p.Paper))
	}
	list("tags", p.Tags, obsidianTag)
	return "---\n" + b.String() + "---\n"
}

// obsidianTag has no space or punctuation but _, - and /, and is not a number.
func obsidianTag(tag string) string {
	parts := strings.FieldsFunc(tag, func(r rune) bool { return !words.InWord(r) && r != '_' && r != '/' })
	tag = strings.Join(parts, "-")
	if strings.Trim(tag, "0123456789") == "" {
		return "_" + tag
	}
	return tag
}
