package names

import (
	"strings"
	"testing"
)

func FuzzLeading(f *testing.F) {
	f.Add("Oskvold, M., van der Zee, J.-P., & O'Hara Jr., T. (2024). Title", "Maren Oskvold")
	f.Add("M. Oskvold, Inés Valdequera and Kettle Team et al., “Title”", `P\'al Erd\H{o}s`)
	f.Add("Oskvold M, Quennell TJ. Title", "Quennell")
	f.Fuzz(func(t *testing.T, text, author string) {
		list, rest := Leading(text)
		if !strings.HasSuffix(text, rest) {
			t.Fatalf("%q is not the end of the text", rest)
		}
		list.Add(author)
		for _, l := range []List{list, Field(text)} {
			c := Compare(l, []string{author, "Maren Oskvold"})
			if sorted := len(c.Same) + len(c.OtherGiven) + len(c.Absent) + len(c.Repeated); sorted > len(l.Names) {
				t.Fatalf("%d names were sorted into %+v", len(l.Names), c)
			}
		}
	})
}
