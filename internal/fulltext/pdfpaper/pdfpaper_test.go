package pdfpaper

import (
	"fmt"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/document/pdf"
)

// typeset makes pages of lines, with "---" between pages. An empty line is space.
// A line may open with "#" for a heading's type, "~" for small type, ">" for an indent or "^" to be centred.
func typeset(text string) (pages []pdf.Page) {
	const left, measure, letter, leading = 72.0, 240.0, 5.0, 12.0
	for page := range strings.SplitSeq(strings.TrimSpace(text), "\n---\n") {
		var lines pdf.Page
		base := 280.0
		for line := range strings.SplitSeq(page, "\n") {
			base -= leading
			if line == "" {
				continue
			}
			l := pdf.Line{Text: strings.TrimLeft(line, "#~>^"), Left: left, Base: base, Size: 10}
			width := letter * float64(len(l.Text))
			switch line[0] {
			case '#':
				l.Size, l.Bold = 12, true
			case '~':
				l.Size = 8
			case '>':
				l.Left += 2 * letter
			case '^':
				l.Left += (measure - width) / 2
			}
			l.Right = min(l.Left+width, left+measure)
			lines = append(lines, l)
		}
		pages = append(pages, lines)
	}
	return pages
}

const (
	fullLine  = "Kettles boil water for all of those who will wait"
	paragraph = fullLine + "\n" + fullLine + "\n" + fullLine + "\nby them.\n"
)

// shown lists the blocks of some kinds, or of all.
func shown(text string, only ...document.Kind) string {
	names := map[document.Kind]string{document.Paragraph: "¶", document.Heading: "#", document.Entry: "ref", document.Footnote: "note", document.Caption: "caption", document.Code: "table", document.Item: "item"}
	var lines []string
	for _, b := range Blocks(typeset(text)) {
		if len(only) == 0 || b.Kind == only[0] {
			name := strings.Repeat(names[b.Kind], max(b.Level, 1))
			lines = append(lines, strings.Join(strings.Fields(fmt.Sprint(name, " ", b.Label)), " ")+" "+b.Text)
		}
	}
	return strings.Join(lines, "\n")
}

func TestAPapersHeadings(t *testing.T) {
	for name, c := range map[string]struct{ headings, want string }{
		"bold and wrapped": {
			"#1 Introduction|#2 On Kettles and\n#Their Lids|2.1 Tin|#Ethics Statement|#A Proofs",
			"# 1 Introduction\n# 2 On Kettles and Their Lids\n## 2.1 Tin\n# Ethics Statement\n# A Proofs",
		},
		"Roman, with letters": {
			"I. INTRODUCTION|II. METHOD|A. Tin|B. Copper|III. RESULTS",
			"# I INTRODUCTION\n# II METHOD\n## II.A Tin\n## II.B Copper\n# III RESULTS",
		},
		"centred and run in": {
			"Abstract. We boil.|^1. Introduction|1.1. Tin pots. They are the lightest that we have|^2. Results",
			"# Abstract\n# 1 Introduction\n## 1.1 Tin pots\n# 2 Results",
		},
		"without numbers": {
			"^A. Roe|#Introduction|#Hot Water|#Conclusion",
			"# Introduction\n# Hot Water\n# Conclusion",
		},
		"numbers that do not follow on": {
			"#1 Introduction|1. Fill the pot|#17 Cups|4.2 Litres|#2 Results",
			"# 1 Introduction\n# 2 Results",
		},
	} {
		text := strings.ReplaceAll("|"+c.headings+"|", "|", "\n\n"+paragraph+"\n")
		if got := shown(text, document.Heading); got != c.want {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestAPapersProse(t *testing.T) {
	unnamed := strings.NewReplacer("@", "\ue000", "%", "\ue001")
	got := shown(unnamed.Replace(`
The @rst kettle, by Mallén, is a well-known thing
that holds 28%4 litres of water and has a well-
known lid, and the @nal one of them was put to-

~1Tin is a metal that is used for the lids.
---
Pot Cold Hot
Tin 0.5 0.9
Iron 0.4 0.7

Table 1: Heat.

gether by hand in the workshop of a smith in town.
>Another paragraph starts with an indent and ends.
• Tea needs water that is boiling hot.`))
	got = strings.ReplaceAll(got, "\n", " / ")
	want := "¶ The first kettle, by Mallén, is a well-known thing that holds 28\ufffd4 litres of water and has a well-known lid, " +
		"and the final one of them was put together by hand in the workshop of a smith in town."
	for _, part := range []string{
		want,
		"note Tin is a metal that is used for the lids.",
		"table Pot Cold Hot / Tin 0.5 0.9 / Iron 0.4 0.7 / caption Table 1: Heat.",
		"item Tea needs",
	} {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in %s", part, got)
		}
	}
}

func TestAPapersReferences(t *testing.T) {
	const want = "ref%s A. Roe. Kettles, and why they boil when nobody looks. 2020. Harbour Press.\nref%s B. Poe. Lids. 1999."
	const first, rest, second = "A. Roe. Kettles, and why they boil when nobody looks.", "2020. Harbour Press.", "B. Poe. Lids. 1999."
	for name, c := range map[string]struct{ list, first, second string }{
		"bracketed":  {"#References\n\n[1] %s\n---\n%s\n[2] %s\n\nThe authors thank the smith.", " 1", " 2"},
		"numbered":   {"#References\n\n1. %s\n%s\n2. %s", " 1", " 2"},
		"keyed":      {"#Bibliography\n\n[Roe20] %s\n%s\n[Poe99] %s", " Roe20", " Poe99"},
		"hanging":    {"REFERENCES\n\n%s\n>%s\n%s\n\nFigure 3: A lid of 1999.", "", ""},
		"spaced":     {"#References\n\n%s\n%s\n\n%s", "", ""},
		"no heading": {"[1] %s\n%s\n[2] %s", " 1", " 2"},
	} {
		got := shown(paragraph+"\n"+fmt.Sprintf(c.list, first, rest, second), document.Entry)
		if got != fmt.Sprintf(want, c.first, c.second) {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func FuzzPaper(f *testing.F) {
	f.Add("#1 A\n\n#References\n[1] \n• \n\nAbstract. x\n~1A\nChapter 2\n#Appendix A")
	f.Fuzz(func(t *testing.T, text string) {
		for _, b := range Blocks(typeset(text)) {
			if b.Kind == document.Heading && b.Level < 1 {
				t.Errorf("the heading %q has no level", b.Text)
			}
		}
	})
}

func TestATablesHeaderDoesNotTakeTheRestOfAParagraph(t *testing.T) {
	got := shown(paragraph + "\n" + fullLine + "\n" + fullLine + "\n---\nTable 1: Kettles.\n\nMetal Volume Power Weight Price Time\n\nTin 1.5 2.0\nIron 2.5 3.0\n\n\nbeside the stove.")
	if !strings.Contains(got, "will wait beside the stove.") || strings.Contains(got, "Time beside") {
		t.Errorf("got:\n%s", got)
	}
}

func TestASentenceGoesOnPastATablesHeader(t *testing.T) {
	const header = "Model Tokens Layers Heads Batch Rate"
	got := shown(paragraph + "\n" + fullLine + "\n" + fullLine + "\n\n\n^" + header + "\n\n\n^Small 0.1 0.2\n^Large 0.3 0.4\n\n^Table 1: Sizes.\n\nuntil it is done.")
	if !strings.Contains(got, "will wait until it is done.") || !strings.Contains(got, header+"\n") {
		t.Errorf("got\n%s", got)
	}
}
