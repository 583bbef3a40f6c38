package cite

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// Every file in testdata cites this one paper, on the lines given.
const tuningID, tuningTitle = "2403.00012", "Calibration After Preference Tuning"

var formats = map[string]struct{ cited, withoutID []int }{
	"exports.bib":  {[]int{6, 12, 25, 38, 48}, []int{21, 57}},
	"bibtex.bbl":   {[]int{7, 13}, []int{15}},
	"biber.bbl":    {[]int{3}, []int{23}},
	"paper.tex":    {[]int{6}, nil},
	"library.ris":  {[]int{5}, []int{1}},
	"library.json": {[]int{3}, []int{2}},
	"page.html":    {[]int{6}, nil},
	"answer.md":    {[]int{3, 8, 12, 15, 18}, nil},
	"pasted.txt":   {[]int{5, 9, 12, 14}, []int{6}},
}

func fixture(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func lineNumbers(refs []Reference) (lines []int) {
	for _, ref := range refs {
		lines = append(lines, ref.Line)
	}
	return lines
}

func TestFormats(t *testing.T) {
	t.Parallel()
	for file, want := range formats {
		for _, name := range []string{file, "-"} {
			t.Run(file+" as "+name, func(t *testing.T) {
				d := Read(name, fixture(t, file))
				if cited, without := lineNumbers(d.References), lineNumbers(d.WithoutID); !slices.Equal(cited, want.cited) || !slices.Equal(without, want.withoutID) {
					t.Errorf("ids on lines %v and none on %v, want %v", cited, without, want)
				}
				for _, ref := range d.References {
					if ref.ID.String() != tuningID || len(ref.Titles) == 0 || !strings.EqualFold(ref.Titles[0].Text, tuningTitle) || ref.Titles[0].Chance < Likely {
						t.Errorf("line %d: %s with the titles %v", ref.Line, ref.ID, ref.Titles)
					}
					if authors := ref.Authors.Texts(); len(authors) == 0 || !strings.Contains(authors[0], "Oskvold") {
						t.Errorf("line %d: the authors are %q", ref.Line, authors)
					}
					if len(ref.Years) > 0 && ref.Years[0] != 2024 || ref.Venue != "" {
						t.Errorf("line %d: the years are %v and the venue %q", ref.Line, ref.Years, ref.Venue)
					}
				}
			})
		}
	}
}

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	t.Parallel()
	must := func(text string, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for file := range formats {
		text := fixture(t, file)
		want := Read(file, text)
		for how, saved := range map[string]string{
			"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"), "BOM": "\ufeff" + text,
			"UTF-16LE":   must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)),
			"UTF-16BE":   must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)),
			"colours":    strings.ReplaceAll(text, "Oskvold", "\x1b[1;31mOskvold\x1b[0m"),
			"full width": strings.NewReplacer(":", "：", "(", "（", ")", "）", "2", "２", ", ", "，", " ", "\u3000").Replace(text),
		} {
			got, err := Files{}.readOne(t.Context(), file, []byte(saved))
			if err != nil || !reflect.DeepEqual(withoutRecords(got), withoutRecords(want)) || len(got.WithoutID) != len(want.WithoutID) {
				t.Errorf("%s in %s: %v\n got %+v\nwant %+v", file, how, err, got.References, want.References)
			}
		}
	}
}

// withoutRecords has each record's entry in its place, since a record holds a function and so equals no other.
func withoutRecords(d Document) (all []any) {
	for _, ref := range d.References {
		if ref.Record != nil {
			entry, _, _ := ref.Record.Entry()
			all, ref.Record = append(all, entry.Type, entry.Key, len(entry.Fields)), nil
		}
		all = append(all, ref)
	}
	return all
}

func TestJSONAsAModelWritesIt(t *testing.T) {
	t.Parallel()
	d := Read("-", "```json\n// sources\n[\n{\"title\": \"Tea\", \"URL\": \"https://arxiv.org/abs/2403.00012\",},\n]\n```\n")
	if len(d.References) != 1 || d.References[0].Line != 4 || d.References[0].Titles[0] != (Title{Text: "Tea", Chance: 1}) {
		t.Errorf("got %+v", d.References)
	}
}

func TestWhatCannotBeReadIsReported(t *testing.T) {
	t.Parallel()
	for _, c := range [][3]string{
		{"exports.bib", fixture(t, "exports.bib"), "exports.bib:21: the entry broken is broken"},
		{"cut.json", `[{"title": "A", "URL": "arxiv.org/abs/2403.00012"`, "not valid JSON"},
	} {
		if d := Read(c[0], c[1]); len(d.Problems) != 1 || !strings.Contains(d.Problems[0], c[2]) || len(d.References) == 0 {
			t.Errorf("%s: %d citations, and the problems %q", c[0], len(d.References), d.Problems)
		}
	}
}

func TestOtherLinksAndUnsourcedParagraphs(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("we boil water ", 20)
	d := Read("a.md", long+"\n\n"+long+"[1]\n\nSee https://example.org/a_(b), doi:10.5555/tea.\n[Again](https://example.org/a_(b)) https://arxiv.org/list/cs.LG")
	if want := []Link{linkAt(5, "https://example.org/a_(b)"), linkAt(5, "https://doi.org/10.5555/tea")}; !slices.Equal(d.Links, want) || len(d.Unsourced) != 1 {
		t.Errorf("got %v and unsourced lines %v", d.Links, d.Unsourced)
	}
}
