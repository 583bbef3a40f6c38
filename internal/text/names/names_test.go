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
