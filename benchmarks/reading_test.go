package benchmarks

import (
	"bytes"
	"compress/gzip"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/net/html"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/text/words"
)

// realBodies serves the real files. It adds the records that their folder lacks.
func realBodies(tb testing.TB) *rig.Rig {
	var records []arxiv.Paper
	for id, title := range map[string]string{
		"1706.03762": "Attention Is All You Need",
		"1810.08699": "pioNER: Datasets and Baselines",
		"2404.11584": "The Landscape of Emerging AI Agent Architectures",
		"2601.00086": "Improving Tool-Using Language Agents",
	} {
		records = append(records, arxiv.Paper{ID: arxiv.ID{Base: id}, Title: title})
	}
	r := rig.New(tb, records, func(c *config.Config) { c.Stateless = true })
	noError(tb, r.Arxiv.LoadBodies(testkit.Data(tb, "fulltext")))
	return r
}

func readWhole(tb testing.TB, r *rig.Rig, id string) *fulltext.Text {
	tb.Helper()
	s, err := r.Service.FullText.Select(tb.Context(), fulltext.Args{ID: id})
	noError(tb, err)
	return s.Text
}

// realPage is a conversion that did not fail.
type realPage struct {
	file, id   string
	references int
}

func realPages(tb testing.TB) (pages []realPage) {
	table, err := os.ReadFile(testkit.Data(tb, "fulltext/SOURCES.tsv"))
	noError(tb, err)
	for line := range strings.Lines(string(table)) {
		cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		count, notCounted := strconv.Atoi(cells[4])
		if notCounted == nil && !strings.Contains(cells[3], "FAILED") {
			id, err := arxiv.ParseID(strings.NewReplacer(".html.gz", "", ".ar5iv", "", ".latexml", "", "_", "/").Replace(cells[0]))
			noError(tb, err)
			pages = append(pages, realPage{cells[0], id.Base, count})
		}
	}
	return pages
}

func unpacked(tb testing.TB, name string) io.Reader {
	data, err := os.ReadFile(testkit.Data(tb, name))
	noError(tb, err)
	reader, err := gzip.NewReader(bytes.NewReader(data))
	noError(tb, err)
	return reader
}

func hasClass(n *html.Node, names ...string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool {
		return a.Key == "class" && slices.ContainsFunc(strings.Fields(a.Val), func(class string) bool { return slices.Contains(names, class) })
	})
}

// texts parses a page as a tree, which the reader does not. It gives the runs of text
// between a paragraph's formulas and notes, the article's other texts, and those outside it.
func (p realPage) texts(tb testing.TB) (prose, within, around []string) {
	root, err := html.Parse(unpacked(tb, "fulltext/"+p.file))
	noError(tb, err)
	prose = []string{""}
	var walk func(n *html.Node, inArticle, inParagraph bool)
	walk = func(n *html.Node, inArticle, inParagraph bool) {
		isApart := n.Data == "math" || hasClass(n, "ltx_note", "ltx_ERROR", "ltx_authors", "ltx_phantom", "ltx_sup")
		switch {
		case n.Type == html.TextNode && !inArticle:
			around = append(around, n.Data)
		case n.Type == html.TextNode && inParagraph:
			prose[len(prose)-1] += n.Data
		case n.Type == html.TextNode:
			within = append(within, n.Data)
		case n.Type == html.ElementNode && isApart:
			prose = append(prose, "")
			return
		case hasClass(n, "ltx_p"):
			prose = append(prose, "")
		}
		for child := range n.ChildNodes() {
			isArticle := inArticle && n.Data != "button" || n.Data == "article" && hasClass(n, "ltx_document")
			walk(child, isArticle, inParagraph || hasClass(n, "ltx_p"))
		}
	}
	walk(root, false, false)
	return prose, within, around
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && words.InWord(r) {
			return r
		}
		return -1
	}, text)
}

func allOf(text *fulltext.Text) string {
	var all strings.Builder
	for _, p := range text.Passages {
		all.WriteString(p.Text + "\n")
	}
	return all.String()
}

var texCommand = regexp.MustCompile(`\\[a-zA-Z]{2}`)

func TestRealPagesAreReadWhole(t *testing.T) {
	usesRealData(t)
	r := realBodies(t)
	pages, runs := realPages(t), 0
	for _, page := range pages {
		text := readWhole(t, r, page.id)
		if text.Source != fulltext.HTML || len(text.References) != page.references {
			t.Errorf("%s: %d references from its %s, want %d", page.id, len(text.References), text.Source, page.references)
		}
		prose, within, around := page.texts(t)
		read := letters(allOf(text))
		article := letters(strings.Join(slices.Concat(prose, within), ""))
		for _, run := range slices.DeleteFunc(prose, func(run string) bool { return letters(run) == "" }) {
			runs++
			if !strings.Contains(read, letters(run)) {
				t.Errorf("%s lacks %q", page.id, run)
			}
		}
		const leastTelling = 20 // letters, of a run that a paper would not have by chance
		for _, run := range around {
			isTelling := len(letters(run)) > leastTelling && !strings.Contains(article, letters(run))
			if isTelling && strings.Contains(read, letters(run)) {
				t.Errorf("%s has %q, from around it", page.id, run)
			}
		}
		for _, p := range text.Passages {
			if p.Kind != fulltext.Listing && texCommand.MatchString(p.Text) {
				t.Errorf("%s has TeX: %s", page.id, p.Text)
			}
		}
	}
	t.Logf("%d pages, with %d runs of prose", len(pages), runs)
	if runs == 0 {
		t.Error("no page was read")
	}
}

func TestRealConversionsThatFailedFallBack(t *testing.T) {
	usesRealData(t)
	r := realBodies(t)
	if text := readWhole(t, r, "2403.15796"); text.Source != fulltext.PDF {
		t.Errorf("a page with no body was read as %s", text.Source)
	}
	_, err := r.Service.FullText.Select(t.Context(), fulltext.Args{ID: "2403.06634"})
	if err == nil || !strings.Contains(err.Error(), "conversion to HTML failed, and arXiv has no PDF") {
		t.Errorf("a fatal error with no PDF gave %v", err)
	}
}

func fiveGrams(texts ...string) map[string]bool {
	grams := map[string]bool{}
	for _, text := range texts {
		all := words.Split(text)
		for i := 0; i+5 <= len(all); i++ {
			grams[strings.Join(all[i:i+5], " ")] = true
		}
	}
	return grams
}

func mainSections(text *fulltext.Text) (names []string) {
	for _, s := range text.Sections {
		if s.Level == 1 && s.Number != "" {
			names = append(names, strings.ToLower(letters(s.Name())))
		}
	}
	return names
}

func TestRealPDFsMatchTheirHTML(t *testing.T) {
	usesRealData(t)
	both, onlyPDF := realBodies(t), realBodies(t)
	twins := []string{"1706.03762", "2305.18290", "2403.19270", "2404.19705"}
	for _, page := range realPages(t) {
		if !slices.Contains(twins, page.id) {
			continue
		}
		twin := readWhole(t, both, page.id)
		onlyPDF.Arxiv.SetBody("html", twin.Paper.ID.String(), nil)
		text := readWhole(t, onlyPDF, page.id)
		prose, _, _ := page.texts(t)
		has := fiveGrams(allOf(text))
		var found tally
		for gram := range fiveGrams(prose...) {
			found.add(has[gram])
		}
		share := float64(found.hits) / float64(found.tries)
		t.Logf("%s: %.3f of the 5-grams; %d of %d references", page.id, share, len(text.References), page.references)
		miscounted := math.Abs(float64(len(text.References)-page.references)) / float64(page.references)
		if text.Source != fulltext.PDF || share < 0.9 || miscounted > 0.1 {
			t.Errorf("%s is below the floor, from its %s", page.id, text.Source)
		}
		if got, want := mainSections(text), mainSections(twin); !slices.Equal(got, want) {
			t.Errorf("%s has the sections %q, want %q", page.id, got, want)
		}
	}
}

// The counts are each paper's own last numbers, or else its unindented lines of references.
func TestRealPDFsWithNoHTML(t *testing.T) {
	usesRealData(t)
	r := realBodies(t)
	for id, want := range map[string][2]int{
		"1001.0012":      {5, 87},
		"1805.05865":     {0, 5},
		"1810.08699":     {7, 21},
		"1905.00506":     {4, 23},
		"2304.10117":     {4, 33},
		"hep-th/9108004": {3, 14},
	} {
		text := readWhole(t, r, id)
		if got := [2]int{len(mainSections(text)), len(text.References)}; got != want {
			t.Errorf("%s has %v sections and references, want %v", id, got, want)
		}
	}
}

const largestPage = "2402.07043"

// BenchmarkOpenTheLargestPage goes from the request to Markdown, and then from the store to Markdown.
func BenchmarkOpenTheLargestPage(b *testing.B) {
	r := realBodies(b)
	open := func() {
		s, err := r.Service.FullText.Select(b.Context(), fulltext.Args{ID: largestPage, Whole: true})
		noError(b, err)
		report.Reading(s)
	}
	b.Run("fetched", func(b *testing.B) {
		for b.Loop() {
			noError(b, r.Service.Library.Clear(b.Context()))
			open()
		}
	})
	b.Run("kept", func(b *testing.B) {
		for b.Loop() {
			open()
		}
	})
}
