package figures_test

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/fulltext/figures"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

var id = arxiv.ID{Base: "2401.00001", Version: 1}

// inMemory lets the tests share one compiled PDF reader.
func inMemory(c *config.Config) { c.Stateless = true }

func serving(t *testing.T, file []byte) *rig.Rig {
	if testing.Short() {
		t.Skip("compiles the PDF reader")
	}
	r := rig.New(t, []arxiv.Paper{}, inMemory)
	r.Arxiv.SetBody("pdf", id.Base, file)
	return r
}

var prose = strings.Repeat("Pots of tin and of iron were heated in turn. ", 5)

func TestAFigureIsTheInkOverItsCaption(t *testing.T) {
	t.Parallel()
	r := serving(t, standin.PDF(prose,
		standin.Drawing+"1 0 0 RG 2 w 41 21 198 98 re S 1 g -50 -50 900 20 re f", "Figure 1: A red frame, with nothing behind it.",
		"Figure 1 shows a frame. "+prose,
		standin.Drawing+"0 0 1 rg 10 10 50 150 re f", "Fig. 2. A blue bar.",
		prose, "Figure 3: Its picture is missing.", prose))
	gallery := r.Service.Figures
	var both sync.WaitGroup
	both.Go(func() { _, _ = gallery.Open(t.Context(), id) })
	set, err := gallery.Open(t.Context(), id)
	both.Wait()
	expect.NoError(t, err)
	expect.Equal(t, "figures", len(set.Figures), 3)
	expect.Equal(t, "the frame, with its border", set.Figures[0].Box.Size(), image.Pt(206, 106))
	expect.Equal(t, "the bar", set.Figures[1].Box.Size(), image.Pt(56, 156))
	expect.Equal(t, "its caption", set.Figures[1].Caption, "Fig. 2. A blue bar.")
	expect.Equal(t, "the third is a page", set.IsWholePage(set.Figures[2]), true)

	for i, want := range []color.RGBA{{255, 255, 255, 255}, {0, 0, 255, 255}} {
		drawn, err := gallery.Picture(t.Context(), set, set.Figures[i].Region)
		expect.NoError(t, err)
		middle := drawn.Bounds().Max.Div(2)
		expect.Equal(t, "the middle", drawn.At(middle.X, middle.Y), color.Color(want))
		stored, err := gallery.Picture(t.Context(), set, set.Figures[i].Region)
		expect.NoError(t, err)
		expect.Equal(t, "stored as drawn", bytes.Equal(figures.PNG(stored), figures.PNG(drawn)), true)
	}
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 1)
}

func TestBadImagesKeepTheirCaptions(t *testing.T) {
	t.Parallel()
	const place = "200 0 0 150 0 0 cm "
	r := serving(t, standin.PDF(
		standin.Drawing+place+"BI /W 40 /H 40 /BPC 8 /CS /G /F /AHx ID 00> EI", "Figure 1: Cut short.", strings.Repeat(prose, 7),
		standin.Drawing+place+"BI /W 20000 /H 20000 /BPC 1 /CS /G /F /AHx ID 00> EI", "Figure 2: Enormous."))
	set, err := r.Service.Figures.Open(t.Context(), id)
	expect.NoError(t, err)
	expect.Equal(t, "figures", len(set.Figures), 2)
	expect.Equal(t, "caption", set.Figures[1].Caption, "Figure 2: Enormous.")
	_, err = r.Service.Figures.Picture(t.Context(), set, set.Figures[0].Region)
	expect.NoError(t, err)
	_, err = r.Service.Figures.Picture(t.Context(), set, set.Figures[1].Region)
	if err == nil || !strings.Contains(err.Error(), "megapixels; open the PDF in a viewer") {
		t.Errorf("got %v", err)
	}
}

func TestADamagedFileIsNamed(t *testing.T) {
	t.Parallel()
	_, err := serving(t, []byte("%PDF-1.4\n%%EOF")).Service.Figures.Open(t.Context(), id)
	if err == nil || !strings.Contains(err.Error(), "2401.00001v1: the PDF is damaged") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkStoredPicture(b *testing.B) {
	file, err := os.ReadFile(testkit.Data(b, "fulltext/2305.18290v2.pdf"))
	expect.NoError(b, err)
	r := rig.New(b, []arxiv.Paper{})
	r.Arxiv.SetBody("pdf", id.Base, file)
	show := func() {
		set, err := r.Service.Figures.Open(b.Context(), id)
		expect.NoError(b, err)
		_, err = r.Service.Figures.Picture(b.Context(), set, set.Figures[1].Region)
		expect.NoError(b, err)
	}
	show()
	for b.Loop() {
		show()
	}
}

// The boxes are those that a model judged whole on the drawn pages. Each paper has a layout that the others lack.
func TestRealFigures(t *testing.T) {
	t.Parallel()
	for name, wanted := range map[string]map[string]image.Rectangle{
		"1810.08699v1.pdf": {"2": image.Rect(49, 324, 256, 476), "3": image.Rect(343, 336, 528, 485)}, // captions on top, under a table
		"2304.10117v1.pdf": {"2": image.Rect(119, 54, 497, 193), "4": image.Rect(60, 355, 293, 571)},  // across two columns, and stacked in one
	} {
		file, err := os.ReadFile(testkit.Data(t, filepath.Join("fulltext", name)))
		expect.NoError(t, err)
		set, err := serving(t, file).Service.Figures.Open(t.Context(), id)
		expect.NoError(t, err)
		for number, box := range wanted {
			f, err := set.Numbered(number)
			expect.NoError(t, err)
			if !box.Inset(3).In(f.Box) || !f.Box.In(box.Inset(-6)) {
				t.Errorf("figure %s of %s is at %v, want about %v", number, name, f.Box, box)
			}
		}
	}
}

func TestCaptionsAreMatchedByWordsAndThenByNumber(t *testing.T) {
	t.Parallel()
	set := &figures.Set{Figures: []figures.Figure{
		{Number: "1", Caption: "Figure 1: The heat of each pot, by the minute."},
		{Number: "A.2", Caption: "Figure A.2: The weight of the lids that were lost."},
	}}
	for text, want := range map[string]int{
		"Figure 1: The heat of each pot, by the minute.":    0,
		"Figure 1: The weight of the lids that were lost.":  1,
		"Fig. A.2: ∑ᵢxᵢ²":                                   1,
		"Figure 7: Something else that the PDF never shows": -1,
		"Table 1: The heat of each pot, by the minute.":     -1,
	} {
		expect.Equal(t, text, set.Captioned(fulltext.Passage{Kind: fulltext.Caption, Text: text}), want)
	}
}

func TestAFormulaIsOnThePageOfTheTextAfterIt(t *testing.T) {
	t.Parallel()
	set := &figures.Set{Pages: []figures.Page{{Letters: "potsoftinandofironwereheatedinturn"}, {}, {Letters: "wherexistheheatthatapothastakenupbynoon"}}}
	text := &fulltext.Text{Passages: []fulltext.Passage{
		{Text: "Pots of tin, and of iron, were heated in turn."}, {Text: "∑ᵢxᵢ²"}, {Text: "where x is the heat that a pot has taken up by noon."},
	}}
	for place, want := range []int{0, 2, 2, 2} {
		expect.Equal(t, "page", set.PageOf(text, place), want)
	}
}
