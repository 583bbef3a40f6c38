package export

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

// OutlineOptions adjust RenderOutline.
type OutlineOptions struct {
	Options
	LaTeX    bool
	Question string // the project's
	// Bibliography is the path of the BibTeX file, from the outline's folder; "" if there is none.
	Bibliography string
}

// markup writes the parts of an outline in one language. Its methods take plain text.
type markup interface {
	heading(level int, text string)
	citation(byline, key string)
	paragraph(text string)
	quotation(lines []quotedLine)
	document(o OutlineOptions) []byte
}

// RenderOutline writes the start of a related-work section: the papers by tag, the
// oldest first, each under its Key. A paper with several tags has its note and highlights under the first.
func RenderOutline(papers []paper.Paper, o OutlineOptions) []byte {
	var m markup = new(markdownOutline)
	if o.LaTeX {
		m = new(latexOutline)
	}
	m.heading(1, "Related work")
	if o.Demo {
		m.paragraph("These are invented demo papers: they must not be cited.")
	}
	if o.Question != "" {
		m.paragraph("Question: " + o.Question)
	}
	if !o.WithNotes {
		papers = paper.WithoutNotes(papers)
	}
	notedUnder := map[*paper.Paper]string{}
	for _, group := range byTag(papers) {
		m.heading(2, group.name)
		for _, p := range group.papers {
			m.heading(3, cmp.Or(tex.ToUnicode(title(*p)), p.Key))
			m.citation(shortByline(*p), p.Key)
			if first := notedUnder[p]; first != "" {
				what := "The note is"
				if p.Note == "" {
					what = "The highlights are"
				}
				m.paragraph(what + " above, under “" + first + "”.")
			} else if p.Note != "" || len(p.Highlights) > 0 {
				notedUnder[p] = group.name
				writeNote(m, p.Note)
				writeHighlights(m, p.Highlights)
			}
		}
	}
	return m.document(o)
}

var outlineOpening = lazyregexp.New(`^(?:(?:---\n.*\n---\n\n)?# Related work\n|\\documentclass(?s:.*)\n\\section\*\{Related work\}\n)`)

// IsOutline reports whether text opens as RenderOutline's does.
func IsOutline(text string) bool { return outlineOpening.MatchString(text) }

type tagGroup struct {
	name   string
	papers []*paper.Paper
}

// byTag ignores the case of tags, and puts the untagged papers last.
func byTag(papers []paper.Paper) (groups []tagGroup) {
	papers = slices.Clone(papers)
	slices.SortStableFunc(papers, func(a, b paper.Paper) int {
		return cmp.Or(slices.Compare(date(a).Parts(), date(b).Parts()), cmp.Compare(a.Key, b.Key))
	})
	tagged, untagged := map[string]tagGroup{}, tagGroup{name: "Untagged"}
	for i, p := range papers {
		for _, tag := range p.Tags {
			group := tagged[strings.ToLower(tag)]
			tagged[strings.ToLower(tag)] = tagGroup{cmp.Or(group.name, tag), append(group.papers, &papers[i])}
		}
		if len(p.Tags) == 0 {
			untagged.papers = append(untagged.papers, &papers[i])
		}
	}
	for _, tag := range slices.Sorted(maps.Keys(tagged)) {
		groups = append(groups, tagged[tag])
	}
	if len(groups) == 0 {
		untagged.name = "Papers"
	}
	if len(untagged.papers) > 0 {
		groups = append(groups, untagged)
	}
	return groups
}

// shortByline is such as "Vaswani et al. 2017".
func shortByline(p paper.Paper) string {
	families := names.Surnames(p.Authors)
	who := strings.Join(families, " and ")
	if len(families) > 2 {
		who = families[0] + " et al."
	}
	return strings.TrimSpace(who + " " + year(p))
}

// quotedLine is a line of a quotation. A table's row, a formula or a listing is code.
type quotedLine struct {
	text   string
	isCode bool
}

// writeNote makes a paragraph of each line, and a quotation of each run of lines that start with "> ".
func writeNote(m markup, note string) {
	var quoted []quotedLine
	for line := range strings.SplitSeq(words.Printable(note)+"\n", "\n") {
		if rest, isQuoted := strings.CutPrefix(line+" ", "> "); isQuoted {
			if code, isCode := strings.CutPrefix(rest, "    "); isCode {
				quoted = append(quoted, quotedLine{strings.TrimRight(code, " "), true})
			} else if text := words.Clean(rest); text != "" {
				quoted = append(quoted, quotedLine{text: unescaped(text)})
			}
			continue
		}
		if len(quoted) > 0 {
			m.quotation(quoted)
			quoted = nil
		}
		if words.Clean(line) != "" {
			m.paragraph(line)
		}
	}
}

var labelMarkup = lazyregexp.New("\\\\([[:punct:]])|`")

// unescaped undoes the escapes with which the reader quotes into a note. Any other text is the user's, and stays.
func unescaped(quoted string) string {
	if text := labelMarkup.ReplaceAllString(quoted, "$1"); MarkdownLabel(text) == quoted {
		return text
	}
	return quoted
}
