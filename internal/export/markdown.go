package export

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/plainjson"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

const (
	markdownHeading = "# Papers\n"
	tagsLabel       = "**Tags:** "
	noteLabel       = "**Note:** "
)

func renderMarkdown(papers []paper.Paper, o Options) []byte {
	b := bytes.NewBufferString(markdownHeading)
	if o.Demo {
		b.WriteString("\n**These are invented demo papers: they are not on arXiv and must not be cited.**\n")
	}
	for _, p := range papers {
		b.WriteString("\n#" + description(p))
		b.WriteString(paragraph(tagsLabel, strings.Join(p.Tags, ", ")))
		b.WriteString(MarkdownNote(p.Note))
	}
	return b.Bytes()
}

var inLink = strings.NewReplacer("(", "%28", ")", "%29", "<", "%3C", ">", "%3E")

// description is a heading with a paper's title, and then its record.
func description(p paper.Paper) string {
	label := MarkdownLabel(cmp.Or(tex.ToUnicode(title(p)), p.ID.String()))
	facts := []string{paper.Label(p.ID), date(p).String(), p.PrimaryCategory, place(p)}
	facts = slices.DeleteFunc(facts, func(s string) bool { return s == "" })
	if url := p.URL(); url != "" {
		label = "[" + label + "](" + inLink.Replace(url) + ")"
	}
	return "# " + label + "\n" +
		paragraph("", paper.Byline(names.Display(p.Authors), 20)) +
		paragraph("", strings.Join(facts, " · ")) +
		paragraph("> ", tex.ToUnicode(p.Abstract))
}

// MarkdownNote is the user's note on a paper, as paragraphs that each follow a blank line.
func MarkdownNote(note string) string { return paragraphs(noteLabel, note) }

// paragraphs makes one of each line, and puts a label before the first.
func paragraphs(label, text string) string {
	var b strings.Builder
	for line := range strings.Lines(strings.TrimSpace(text)) {
		b.WriteString(paragraph(label, line))
		label = ""
	}
	return b.String()
}

func paragraph(prefix, text string) string {
	text = MarkdownText(text)
	if text == "" {
		return ""
	}
	return "\n" + prefix + text + "\n"
}

// Page is a Markdown file of one paper: YAML front matter, and the body after it.
func Page(p paper.Paper, o Options) (front, body string) {
	body = "\n" + description(p) + MarkdownNote(p.Note) + markdownHighlights(p.Highlights)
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
	field("date", date(p).String())
	field("citekey", p.Key)
	if p.ID.IsArxiv() {
		field("arxiv", p.ID.Base)
	}
	field("doi", doi(p))
	field("url", p.URL())
	if p.Publication != nil {
		field("venue", place(p))
	} else {
		field("venue", p.Venue())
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
