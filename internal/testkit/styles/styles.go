// Package styles cites papers in the ways that people and models do, for tests of the verifier.
package styles

import (
	"encoding/json"
	"fmt"
	"html"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/tex"
)

// Citation credits a paper's title and authors to an id, which need not be its own.
type Citation struct {
	Paper arxiv.Paper
	ID    string
}

// Style writes documents.
type Style struct {
	Name, File string
	head, tail string
	entry      func(f fields) string
}

// Document cites each paper once, in order.
func (s Style) Document(citations []Citation) string {
	var b strings.Builder
	for i, c := range citations {
		b.WriteString(s.entry(fields{
			n:     i + 1,
			id:    c.ID,
			year:  c.Paper.Submitted().Year(),
			title: tex.ToUnicode(c.Paper.Title),
			paper: c.Paper,
		}) + "\n")
	}
	return s.head + strings.TrimSuffix(b.String(), ",\n") + s.tail
}

type fields struct {
	n, year   int
	id, title string
	paper     arxiv.Paper
}

type nameForm func(given, initials, family string) string

func full(given, _, family string) string          { return strings.TrimSpace(given + " " + family) }
func initialled(_, initials, family string) string { return strings.TrimSpace(initials + " " + family) }
func inverted(_, initials, family string) string {
	return strings.TrimSuffix(family+", "+initials, ", ")
}
func invertedFull(given, _, family string) string { return strings.TrimSuffix(family+", "+given, ", ") }
func surname(_, _, family string) string          { return family }
func vancouver(_, initials, family string) string {
	return strings.TrimSpace(family + " " + strings.NewReplacer(".", "", " ", "").Replace(initials))
}

func (f fields) names(form nameForm) []string {
	var list []string
	for _, author := range f.paper.Authors {
		parts := strings.Fields(tex.ToUnicode(author))
		given := parts[:len(parts)-1]
		var initials []string
		for _, name := range given {
			initials = append(initials, strings.ToUpper(string([]rune(name)[:1]))+".")
		}
		list = append(list, form(strings.Join(given, " "), strings.Join(initials, " "), parts[len(parts)-1]))
	}
	return list
}

// authors joins up to most names, and writes "et al." for the rest.
func (f fields) authors(form nameForm, last string, most int) string {
	list := f.names(form)
	switch n := len(list); {
	case n > most:
		return strings.Join(list[:most], ", ") + " et al."
	case n > 1:
		return strings.Join(list[:n-1], ", ") + last + list[n-1]
	}
	return strings.Join(list, "")
}

func (f fields) sentenceCase() string {
	letters := []rune(f.title)
	return string(letters[:1]) + strings.ToLower(string(letters[1:]))
}

func stop(text string) string {
	if strings.ContainsAny(text[len(text)-1:], ".?!") {
		return text
	}
	return text + "."
}

// wrapped breaks lines as a PDF does, hyphenating long words.
func wrapped(text string, width int) string {
	var lines []string
	line := ""
	for word := range strings.FieldsSeq(text) {
		room := width - len(line)
		if len(word) >= room && room > 5 && len(word) > room+2 && strings.Trim(word[1:], "abcdefghijklmnopqrstuvwxyz") == "" {
			lines = append(lines, line+word[:room-2]+"-")
			line = ""
			word = word[room-2:]
		} else if len(word) >= room && line != "" {
			lines = append(lines, strings.TrimSpace(line))
			line = ""
		}
		line += word + " "
	}
	return strings.Join(append(lines, strings.TrimSpace(line)), "\n")
}

// All returns every style.
func All() []Style {
	p := fmt.Sprintf
	text := func(name string, entry func(fields) string) Style {
		return Style{Name: name, File: "refs.txt", entry: entry}
	}
	markdown := func(name, head string, entry func(fields) string) Style {
		return Style{Name: name, File: "answer.md", head: head, entry: entry}
	}
	return []Style{
		text("ieee", func(f fields) string {
			return wrapped(p("[%d] %s, “%s,” arXiv preprint arXiv:%s, %d.", f.n, f.authors(initialled, ", and ", 6), f.sentenceCase(), f.id, f.year), 62)
		}),
		text("apa", func(f fields) string {
			return wrapped(p("%s (%d). %s arXiv. https://doi.org/10.48550/arXiv.%s", f.authors(inverted, ", & ", 20), f.year, stop(f.sentenceCase()), f.id), 80)
		}),
		text("acl", func(f fields) string {
			return wrapped(p("%s %d. %s Preprint, arXiv:%s.", stop(f.authors(full, ", and ", 30)), f.year, stop(f.sentenceCase()), f.id), 55)
		}),
		text("mla", func(f fields) string {
			return p(`%s "%s" arXiv preprint arXiv:%s (%d).`, stop(f.authors(invertedFull, "", 1)), stop(f.title), f.id, f.year)
		}),
		text("icml", func(f fields) string {
			return wrapped(p("%s %s CoRR, abs/%s, %d. URL http://arxiv.org/abs/%[3]s.", stop(f.authors(inverted, ", and ", 15)), stop(f.sentenceCase()), f.id, f.year), 58) + "\n"
		}),
		text("vancouver", func(f fields) string {
			return p("%d. %s %s arXiv:%s [cs.LG]. %d.", f.n, stop(f.authors(vancouver, ", ", 6)), stop(f.title), f.id, f.year)
		}),
		text("physics", func(f fields) string {
			return p("[%d] %s, %s, arXiv:%s (%d).", f.n, f.authors(initialled, " and ", 3), f.title, f.id, f.year)
		}),
		text("id-first", func(f fields) string { return p("arXiv:%s - %s", f.id, f.title) }),
		markdown("link", "# Reading\n\n", func(f fields) string { return p("- [%s](https://arxiv.org/abs/%s)", f.title, f.id) }),
		markdown("reference-link", "", func(f fields) string {
			return p("We build on [%s][r%d], which covers this ground.\n\n[r%[2]d]: https://arxiv.org/pdf/%s.pdf\n", f.title, f.n, f.id)
		}),
		markdown("bold", "", func(f fields) string {
			return p("%d. **%s** (%s, %d) — arXiv:%s. A useful starting point.", f.n, f.title, f.authors(surname, "", 1), f.year, f.id)
		}),
		markdown("table", "| Year | Title | Authors | arXiv |\n|---|---|---|---|\n", func(f fields) string {
			return p("| %d | %s | %s | %s |", f.year, strings.ReplaceAll(f.title, "|", `\|`), f.authors(full, ", ", 2), f.id)
		}),
		markdown("prose", "", func(f fields) string {
			return p(`In "%s" (arXiv:%s), the authors take up this question.`, f.title, f.id) + strings.Repeat("\n", max(f.n%3-1, 0))
		}),
		markdown("sections", "", func(f fields) string {
			return p("### %s\n\n- **Authors:** %s\n- **Link:** https://arxiv.org/abs/%s\n- **Summary:** It is worth reading.\n", f.title, f.authors(full, ", ", 5), f.id)
		}),
		markdown("footnote", "", func(f fields) string {
			return p("[^%d]: %s, *%s*, %d, <https://arxiv.org/abs/%s>.", f.n, f.authors(full, " and ", 3), f.title, f.year, f.id)
		}),
		markdown("plain-list", "", func(f fields) string { return p("* %s (arXiv:%s)", f.sentenceCase(), f.id) }),
		{
			Name: "bibtex",
			File: "refs.bib",
			entry: func(f fields) string {
				return p("@article{k%d,\n  title={%s},\n  author={%s},\n  journal={arXiv preprint arXiv:%s},\n  year={%d}\n}\n",
					f.n, tex.Portable(f.paper.Title), tex.Escape(strings.Join(f.names(invertedFull), " and ")), f.id, f.year)
			},
		},
		{
			Name: "bbl",
			File: "paper.bbl",
			head: "\\begin{thebibliography}{9}\n",
			tail: "\\end{thebibliography}\n",
			entry: func(f fields) string {
				return p("\\bibitem{k%d}\n%s\n\\newblock %s\n\\newblock {\\em arXiv preprint arXiv:%s}, %d.\n",
					f.n, tex.Escape(stop(f.authors(full, ", and ", 10))), stop(tex.Portable(f.paper.Title)), f.id, f.year)
			},
		},
		{
			Name: "ris",
			File: "refs.ris",
			entry: func(f fields) string {
				return p("TY  - JOUR\nTI  - %s\nAU  - %s\nPY  - %d\nUR  - http://arxiv.org/abs/%s\nER  - \n", f.title, strings.Join(f.names(invertedFull), "\nAU  - "), f.year, f.id)
			},
		},
		{
			Name: "csl",
			File: "refs.json",
			head: "[\n",
			tail: "\n]",
			entry: func(f fields) string {
				var authors []map[string]string
				for _, name := range f.names(invertedFull) {
					family, given, _ := strings.Cut(name, ", ")
					authors = append(authors, map[string]string{"family": family, "given": given})
				}
				item, _ := json.Marshal(map[string]any{
					"title":  f.title,
					"author": authors,
					"number": "arXiv:" + f.id,
					"issued": map[string]any{"date-parts": [][]int{{f.year}}},
				})
				return string(item) + ","
			},
		},
		{
			Name: "html",
			File: "page.html",
			head: "<html><body><ol>\n",
			tail: "</ol></body></html>",
			entry: func(f fields) string {
				return p("<li>%s <i>%s</i>.\n  <a href=\"https://arxiv.org/abs/%s\">arXiv</a>, %d.</li>", html.EscapeString(stop(f.authors(full, ", ", 8))), html.EscapeString(f.title), f.id, f.year)
			},
		},
	}
}
