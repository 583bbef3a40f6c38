package tagger

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit/expect"
)

func TestPartsOfAReference(t *testing.T) {
	text := "Okonkwo, M. and Salo, H. (2022). Forecasting sourdough rise from kitchen audio. Journal of Baking, 12(3):45-67."
	var got []string
	for _, p := range Read(Input{Text: text}).Parts {
		got = append(got, fmt.Sprint(p.Label, " ", p.Of(text)))
	}
	want := fmt.Sprint(Author, " Okonkwo, M. and Salo, H | ", Date, " 2022 | ", Title, " Forecasting sourdough rise from kitchen audio | ",
		Venue, " Journal of Baking | ", Numbers, " 12(3):45-67")
	expect.Equal(t, "parts", strings.Join(got, " | "), want)
}

func TestThousandsOfAuthorsDoNotUnderflow(t *testing.T) {
	text := strings.Repeat("A. Roe, ", 5000) + "and B. Poe. Forecasting sourdough rise from kitchen audio. Journal of Baking, 2020."
	expect.Equal(t, "the title", Read(Input{Text: text}).Titles[0].Of(text), "Forecasting sourdough rise from kitchen audio")
}

func TestTheWeightsAreSmall(t *testing.T) {
	if len(weights) > 3_000_000 {
		t.Errorf("they have %d bytes", len(weights))
	}
}

// In these invented texts the title follows "zig", and "zag" opens prose.
func TestTrainingLearnsAPatternAndIsRepeatable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var examples []Example
	for n := range 200 {
		cue, label := "zig", Title
		if n%2 == 0 {
			cue, label = "zag", Other
		}
		text := fmt.Sprintf("%s w%c w%c", cue, 'a'+random.IntN(26), 'a'+random.IntN(26))
		examples = append(examples, Example{Input{Text: text}, []Labels{AnyOf(Other, Date), AnyOf(label), AnyOf(label)}})
	}
	var files [2]bytes.Buffer
	for i := range files {
		expect.NoError(t, Train(examples, rand.New(rand.NewPCG(2, 2))).Save(&files[i]))
	}
	expect.Equal(t, "the same weights", bytes.Equal(files[0].Bytes(), files[1].Bytes()), true)
	m, err := Load(&files[0])
	expect.NoError(t, err)
	title := m.Read(Input{Text: "zig new words"}).Titles[0]
	if title.Of("zig new words") != "new words" || title.Chance < 0.8 {
		t.Errorf("got %+v", title)
	}
	if titles := m.Read(Input{Text: "zag new words"}).Titles; len(titles) > 0 && titles[0].Chance > 0.2 {
		t.Errorf("got %+v", titles)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("M. Okonkwo, “Dough (and ‘rye’),” in ICML, 2022. \x00\x00", 52, 54, 3, 9)
	f.Add("M\xfcller \x93Tea\x94 [a (b] c) 《茶》…", 0, 0, -1, 400)
	f.Add(strings.Repeat("A. Roe, ", 50)+"Tea. 2020", 0, 1, 0, 400)
	f.Fuzz(func(t *testing.T, text string, start, end, markStart, markEnd int) {
		r := Read(Input{Text: text, Own: Range{start, end}, Marks: []Mark{{Range{markStart, markEnd}, Emphasis}}})
		count, last, rivals := 0, 0, 0.0
		check := func(p Part) {
			if p.Start >= p.End || p.End > len(text) || math.IsNaN(p.Chance) || p.Chance < 0 || p.Chance > 1.001 {
				t.Fatalf("got %+v", p)
			}
		}
		for _, p := range r.Parts {
			if check(p); p.Start < last {
				t.Fatalf("%+v is out of order", p)
			}
			count, last = count+p.Words, p.End
		}
		for _, title := range r.Titles {
			check(title.Part)
			rivals += title.exact
		}
		if count != len(Words(text)) || rivals > 1.001 {
			t.Fatalf("%d words are labelled, and the titles' chances add up to %f", count, rivals)
		}
	})
}
