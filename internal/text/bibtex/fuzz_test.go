package bibtex

import "testing"

func FuzzParse(f *testing.F) {
	f.Add("@string{v = {Kettle Letters}}\n@article{k, title = \"A {\"}b\" # v, year = 2024}\n")
	f.Add("% @misc{a, b = 1}\n@comment{@misc{c, d = {e}}}\n@book(k, title = {open\n@misc{z, note = {\\}}}")
	f.Fuzz(func(t *testing.T, text string) {
		floor := 0
		for _, e := range Parse(text) {
			if e.Start < floor || e.End <= e.Start || e.End > len(text) || text[e.Start] != '@' {
				t.Fatalf("entry at %d-%d, after %d, in %d bytes", e.Start, e.End, floor, len(text))
			}
			floor = e.Start
			for _, field := range e.Fields {
				if field.Start < floor || field.End < field.Start || field.End > e.End {
					t.Fatalf("field at %d-%d, after %d, in an entry that ends at %d", field.Start, field.End, floor, e.End)
				}
				floor = field.End
				SplitNames(field.Value)
			}
			floor = e.End
		}
	})
}
