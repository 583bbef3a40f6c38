package export

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
)

func outlined(key, title, note string, tags ...string) paper.Paper {
	p := sparse(title, "Ada Lovelace")
	p.Key, p.Note, p.Tags = key, note, tags
	return p
}

func TestAnOutlineIsByTagWithTheUntaggedLast(t *testing.T) {
	quoted := "> " + MarkdownLabel("We set d_model to 5 [3].") + " (1706.03762v1, Method)"
	papers := []paper.Paper{
		outlined("a", "Alone", ""),
		outlined("b", "Both", "Mine.\n\n"+quoted+"\n\n>     x | y\n>     1 | 2\n>\n> (Table 1)\n> $\\{typed\\}$", "zebra", "apple"),
		outlined("c", "Cased", "", "Zebra"),
	}
	o := OutlineOptions{Options: Options{WithNotes: true}, Question: "Why?", Bibliography: "../my_refs.bib"}
	byline := shortByline(papers[0])
	expect.Equal(t, "the Markdown", strings.ReplaceAll(string(RenderOutline(papers, o)), byline, "BY"), `---
bibliography: "../my_refs.bib"
---

# Related work

Question: Why?

## apple

### Both

BY [@b]

Mine.

> We set d\_model to 5 \[3\]. (1706.03762v1, Method)

>     x | y
>     1 | 2
>
> (Table 1)
>
> \$\\\{typed\\\}\$

## zebra

### Both

BY [@b]

The note is above, under “apple”.

### Cased

BY [@c]

## Untagged

### Alone

BY [@a]
`)
	o.LaTeX = true
	latex := string(RenderOutline(papers, o))
	for _, want := range []string{`\subsection*{apple}`, `~\cite{b}`, "\\begin{quote}\nWe set d\\_model to 5 [3].", `\bibliography{../my_refs}`} {
		if !strings.Contains(latex, want) {
			t.Errorf("no %q in:\n%s", want, latex)
		}
	}
	o.WithNotes = false
	if bare := string(RenderOutline(papers, o)); strings.Contains(bare, "Mine") || strings.Contains(bare, "apple") {
		t.Errorf("notes or tags were written unasked:\n%s", bare)
	}
}

var awkwardTexts = []string{
	"{", "}", `\`, `\\ \x`, "$", "$$x$$", "50% & more", `\input{absent}`, `\end{document}`, `\end{quote}`, "^^5cinput absent", `# _ ^ ~ < > |`,
	"@nobody", "[@nobody]", "[see](http://example.org)", "![x](y.png)", "[^1]", "[a]: b", "^[inline]", "x^2^ H~2~O", "<script>x</script>", "<!-- x",
	"---", "...", "--flag", "```", "::: div", "Title {.unnumbered}", "{-}", "a. one", "(b) two", "iv) four", "(1) five", "1. six", "(@) seven", "#. eight",
	"* star", "+ plus", ": term", "| line", "% title", "===", "&amp; &#35;", "**bold** _it_", "[3pt]", "Table: x", "www.example.org/a--b", "https://example.org/a--b_c",
	"α ≤ ∑ x² ℝ", "深度学习", "Привет", "🦉", "مرحبا", "Dąbrowski Đặng Þór",
}

// awkwardOutline has each text as a tag, a note and a quotation, and keys of every shape in a bibliography.
func awkwardOutline(t *testing.T, dir string, o OutlineOptions, more ...string) (keys []string, outline []byte) {
	keys = []string{"a_b", "a:b/c+d", "müller2020", "a&b", "end.", "a--b", "it's", "中文"}
	var papers []paper.Paper
	for i, text := range slices.Concat(awkwardTexts, more) {
		if i >= len(keys) {
			keys = append(keys, fmt.Sprint("key", i))
		}
		p := outlined(keys[i], "Plain", text+"\n> "+text+"\n>     "+text)
		if i < len(awkwardTexts) {
			p.Tags = []string{text}
		}
		papers = append(papers, p)
	}
	var bib strings.Builder
	for _, key := range keys {
		fmt.Fprintf(&bib, "@misc{%s, title = {T}, author = {A B}, year = {2020}}\n", key)
	}
	expect.NoError(t, os.WriteFile(filepath.Join(dir, o.Bibliography), []byte(bib.String()), 0o600))
	o.WithNotes, o.Question = true, strings.Join(awkwardTexts, " ")
	return keys, RenderOutline(papers, o)
}

func TestALaTeXOutlineCompilesWhateverItHolds(t *testing.T) {
	t.Parallel()
	pdflatex, bibtex, dir := testkit.Program(t, "pdflatex"), testkit.Program(t, "bibtex"), t.TempDir()
	_, outline := awkwardOutline(t, dir, OutlineOptions{LaTeX: true, Bibliography: "my_refs.bib"},
		"\x00\xff\u2028", strings.Repeat("深", paper.MaxNoteChars), strings.Repeat("long ", 2*paper.MaxNoteChars))
	expect.NoError(t, os.WriteFile(filepath.Join(dir, "doc.tex"), outline, 0o600))
	typeset := []string{pdflatex, "-interaction=batchmode", "-no-shell-escape", "-draftmode", "doc"}
	var log []byte
	for _, args := range [][]string{typeset, {bibtex, "doc"}, typeset, typeset} {
		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		cmd.Dir = dir
		said, err := cmd.CombinedOutput()
		log, _ = os.ReadFile(filepath.Join(dir, "doc.log"))
		if complaints := complaint.FindAllString(string(said)+string(log), 8); err != nil || len(complaints) > 0 {
			t.Fatalf("%s: %v\n%s", args[0], err, strings.Join(complaints, "\n"))
		}
	}
	for line := range strings.Lines(string(log)) {
		if strings.Contains(line, "Citation") || strings.Contains(line, "undefined references") {
			t.Error(line)
		}
	}
}

func TestPandocReadsAnOutlinesTextAsText(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	keys, outline := awkwardOutline(t, dir, OutlineOptions{Bibliography: "it's _my_ --refs.bib"})
	pandoc := func(args ...string) string {
		cmd := exec.CommandContext(t.Context(), testkit.Program(t, "pandoc"), append(args, "--fail-if-warnings", "-f", "markdown")...)
		cmd.Dir, cmd.Stdin = dir, strings.NewReader(string(outline))
		said, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("pandoc: %v\n%s", err, said)
		}
		return string(said)
	}
	plain := pandoc("--citeproc", "-t", "plain", "--wrap=none")
	lines := map[string]int{}
	for line := range strings.Lines(plain) {
		lines[strings.TrimSpace(line)]++
	}
	for _, text := range awkwardTexts {
		expect.Equal(t, "lines that read "+text, lines[text], 4)
	}
	var tree any
	expect.NoError(t, json.Unmarshal([]byte(pandoc("-t", "json")), &tree))
	kinds := map[string]int{}
	countKinds(tree, kinds)
	expect.Equal(t, "citations", kinds["Cite"], len(keys))
	for kind := range kinds {
		if !slices.Contains(strings.Fields("MetaInlines Header Para BlockQuote CodeBlock Str Space Code Link Cite NormalCitation"), kind) {
			t.Errorf("a text became %s", kind)
		}
	}
}

func countKinds(node any, kinds map[string]int) {
	switch node := node.(type) {
	case []any:
		for _, child := range node {
			countKinds(child, kinds)
		}
	case map[string]any:
		if kind, ok := node["t"].(string); ok {
			kinds[kind]++
		}
		for _, child := range node {
			countKinds(child, kinds)
		}
	}
}
