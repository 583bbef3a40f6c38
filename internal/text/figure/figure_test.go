package figure

import (
	"fmt"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit/expect"
)

func TestWhatIsAFigure(t *testing.T) {
	for text, want := range map[string]string{
		"uses 2.6× less, or 26x, or 3 times, or 4-fold":        "2.6×, 26×, 3×, 4×",
		"by 92.45 percent and 7 % and two times":               "92.45%, 7%, 2×",
		"2.35×-3.47× and 2 to 4x and 10–20%":                   "2.35..3.47×, 2..4×, 10..20%",
		"2,6x and 28,4 BLEU, 10 000 times, 1,234.5 km":         "2.6×, 28.4, 10000×, 1234.5",
		"from 52.4% to 81.7%":                                  "52.4%, 81.7%",
		"1,200 images, 7B parameters, 1.5 million rows, 2bit":  "1200, 7e+09, 1.5e+06, 2",
		"GPT-4, Llama-2-7B, H2O, 3D, top-5, recall@20, v1.2.3": "",
		"in 2024, as Table 3 and Section 4.1 of 2402.02750 do": "",
		"(1) often, and (2) attentive to a network":            "",
	} {
		var got []string
		for _, f := range Find(text) {
			written := fmt.Sprint(f.High) + []string{Plain: "", Percent: "%", Ratio: "×"}[f.Kind]
			if f.Low < f.High {
				written = fmt.Sprint(f.Low, "..", written)
			}
			got = append(got, written)
		}
		expect.Equal(t, text, strings.Join(got, ", "), want)
	}
}

func TestWhichFiguresCanBothBeTrue(t *testing.T) {
	for _, c := range []struct {
		claimed, given string
		allowed        bool
	}{
		{"2.6x", "2.6×", true},
		{"3x", "2.6×", true},
		{"2.63x", "2.6×", true},
		{"30%", "28.4%", true},
		{"about 25%", "28.4%", true},
		{"more than 2x", "2.6×", true},
		{"3x", "2.35-3.47×", true},
		{"20%", "up to 40%", true},
		{"92.3%", "over 90%", true},
		{"52% to 81.7%", "52.4% to 81.7%", true},
		{"0.1%-1%", "1%", true},
		{"84.3%", "84.4%", true},
		{"25%", "20 percentage points", true},
		{"25 percentage points", "12 percentage points", false},
		{"10-15x", "5×", false},
		{"26x", "2.6×", false},
		{"2.9x", "2.6×", false},
		{"38%", "28.4%", false},
		{"more than 4x", "2.6×", false},
		{"up to 20%", "up to 40%", false},
		{"2-8x", "2-4×", false},
	} {
		expect.Equal(t, c.claimed+" beside "+c.given, Find(c.claimed)[0].Allows(Find(c.given)[0]), c.allowed)
	}
}
