package names

import (
	"strings"
	"testing"
)

func TestLeading(t *testing.T) {
	for _, c := range [][3]string{
		{"M. Oskvold, T.-J. Quennell, and I. de la Vega, “Tea”", "M. Oskvold|T.-J. Quennell|I. de la Vega", ", “Tea”"},
		{"Oskvold, M., & van der Zee, J. P. (2024). Tea", "Oskvold, M.|van der Zee, J. P.", " (2024). Tea"},
		{"Maren Oskvold and Inés O'Hara. 2024. Tea", "Maren Oskvold|Inés O'Hara", ". 2024. Tea"},
		{"Oskvold, Maren, et al. \"Tea\"", "Oskvold, Maren|et al.", ` "Tea"`},
		{"Oskvold, Maren, and Tobiah Quennell. \"Tea\"", "Oskvold, Maren|Tobiah Quennell", `. "Tea"`},
		{"Oskvold M, Quennell TJ. Tea", "Oskvold M|Quennell TJ", ". Tea"},
		{"Oskvold, M., ... & Zee, J. (2024)", "Oskvold, M.|Zee, J.|et al.", " (2024)"},
		{"Tam Hara Jr., and Maren Oskvold. 2024", "Tam Hara Jr.|Maren Oskvold", ". 2024"},
		{"Oskvold, Maren and Van Der Zee, Joris and Hara, Tam and others. Tea", "Oskvold, Maren|Van Der Zee, Joris|Hara, Tam|et al.", " Tea"},
		{"Oskvold, M., and Zee, J. TeaBench: Can it boil?", "Oskvold, M.|Zee, J.", " TeaBench: Can it boil?"},
		{"Deep Learning for Tea", "", "Deep Learning for Tea"},
		{"we boil water", "", "we boil water"},
	} {
		if list, rest := Leading(c[0]); strings.Join(list.Texts(), "|") != c[1] || rest != c[2] {
			t.Errorf("%q: got %q and then %q", c[0], list.Texts(), rest)
		}
	}
}

func listOf(cited string) (l List) {
	for name := range strings.SplitSeq(cited, "|") {
		l.Add(name)
	}
	return l
}

func TestOnePersonWrittenTwoWays(t *testing.T) {
	for _, c := range [][2]string{
		{"Erdős, P.", `P\'al Erd\H{o}s`}, {"Erdos, Pal", "Pál Erdős"}, {"Hesse, Chris", "Christopher Hesse"},
		{"Bill Yarrowby", "William Yarrowby"}, {"van der Zee, J.", "Joris van der Zee"}, {"Zee, Joris van der", "Joris Van Der Zee"},
		{"J. Vanderzee", "Joris van der Zee"}, {"Mueller, K.", "Katrin Müller"}, {"Taishen Ruoxin", "Ruoxin Taishen"},
		{"Taishen, Ruo-Xin", "Ruoxin Taishen"}, {"OHara T", "Tam O'Hara"}, {"Quennell, Jr., T.", "Tobiah Quennell Jr"},
		{"OSKVOLD, MAREN", "Maren Oskvold"}, {"Vega, I.", "Inés Vega-Ortiz"}, {"Sorensen, L.", "Łukasz Sørensen"},
		{"Maren Oskvold", "M. Oskvold"}, {"Oskvold", "Maren Oskvold"}, {"Wei LI", "Wei Li"},
	} {
		if got := Compare(listOf(c[0]), []string{"Dele Akinmoro", c[1]}); !got.Agrees() {
			t.Errorf("%q against %q: %+v", c[0], c[1], got)
		}
	}
}

func TestSpellingsOfOneNameAgreeEitherWay(t *testing.T) {
	for _, spellings := range []string{
		"Yann LeCun|Yann Le Cun|Y. Le Cun|Y. Lecun|Yann Le-Cun",
		"Joris van der Zee|J. Vanderzee|J. Van Der Zee|Joris VanDer Zee",
		"Ahmad El Sallab|A. Elsallab|A. El-Sallab",
		"Tam Mc Hara|T. McHara|T. Mc Hara",
		"Inés Vega Ortiz|I. Vegaortiz|I. Vega-Ortiz",
		"Ben Taskar|Benjamin Taskar|B. Taskar|Benny Taskar",
		"Al Quennell|Alfred J. Quennell",
		"Kathy Oskvold|Kathleen Oskvold",
		"Bertie Oskvold|Bertram Oskvold",
		"Jörg Bär|Joerg Baer|J. Baer|JÖRG BÄR|Jo\u0308rg Ba\u0308r",
		"Åsa Møen|Aasa Moeen|A. Moeen",
		"Ruoxin Taishen|Ruo Xin Tai-Shen|R.-X. Taishen",
	} {
		for cited := range strings.SplitSeq(spellings, "|") {
			given, family, _ := strings.Cut(cited, " ")
			for recorded := range strings.SplitSeq(spellings, "|") {
				for _, form := range []string{cited, family + ", " + given} {
					if got := Compare(listOf(form), []string{"Dele Akinmoro", recorded}); !got.Agrees() {
						t.Errorf("%q against %q: %+v", form, recorded, got)
					}
				}
			}
		}
	}
	for _, cited := range []string{"Le Cun", "Le Cun Y", "Cun, Yann Le", "LE CUN, Y."} {
		if got := Compare(listOf(cited), []string{"Yann LeCun"}); !got.Agrees() {
			t.Errorf("%q: %+v", cited, got)
		}
	}
}

func TestDifferentPeopleDisagreeEitherWay(t *testing.T) {
	for _, c := range [][2]string{
		{"Marie Le Cun", "Yann LeCun"}, {"Ben Taskar", "Bernard Taskar"}, {"Yann Le Cun", "Yann Le Roux"},
		{"Wei Xu", "Wei Xue"}, {"Mary Oskvold", "Martin Oskvold"}, {"Wenjie Li", "Wenjuan Li"},
		{"Maren S. Zee", "Tobiah S. Zee"}, {"Maren de Vega", "Tobiah de Vega"}, {"Li Ang", "Wei Liang"},
		{"Guan-Ting Liu", "Guan-Ting Lin"},
	} {
		for _, pair := range [][2]string{c, {c[1], c[0]}} {
			if got := Compare(listOf(pair[0]), []string{pair[1]}); got.Agrees() {
				t.Errorf("%q is taken for %q", pair[0], pair[1])
			}
		}
	}
}

func TestCompare(t *testing.T) {
	record := []string{"Maren Oskvold", "Tobiah Quennell", "Inés Valdequera"}
	for _, c := range []struct {
		cited                       string
		otherGiven, absent, omitted int
		mostlyWrong                 bool
	}{
		{cited: "Oskvold, M.|Quennell, T."},
		{cited: "Oskvold, M.|Valdequera, I.", omitted: 1},
		{cited: "Oskvold, M.|Valdequera, I.|others"},
		{cited: "Kettle Team|OpenAI"},
		{cited: "Oskvold, Petra|Quennell, T.", otherGiven: 1},
		{cited: "Oskvold, M.|Quennell, T.|Zeeuwen, B.", absent: 1},
		{cited: "Oskvold, M.|Akinmoro, D.|Zeeuwen, B.", absent: 2, mostlyWrong: true},
		{cited: "Maren Zeeuwen", absent: 1, mostlyWrong: true},
	} {
		got := Compare(listOf(c.cited), record)
		if len(got.OtherGiven) != c.otherGiven || len(got.Absent) != c.absent || got.Omitted != c.omitted || got.MostlyWrong() != c.mostlyWrong {
			t.Errorf("%s: %+v", c.cited, got)
		}
	}
	if got := Compare(listOf("Zeeuwen, B."), []string{"Kettle Collaboration"}); got.MostlyWrong() {
		t.Errorf("a record that names only a team refutes nobody: %+v", got)
	}
}
