package export

import (
	"slices"
	"testing"

	"github.com/papersift/papersift/internal/paper"
)

func TestKey(t *testing.T) {
	for want, p := range map[string]paper.Paper{
		"vaswani2024attention": sparse("Attention Is All You Need", "Ashish Vaswani", "Noam Shazeer"),
		"erdos2024graphs":      sparse(`On the $k$-Graphs`, `P. Erd{\H o}s`),
		"vandam20243d":         sparse("Towards 3D owls", "Ann van Dam Jr."),
		"owl2024search":        sparse("A search", "The Owl Collaboration"),
		"zhukov2024sovy":       sparse("Совы", "Иван Жуков"),
		"arxiv2024240390001":   sparse("猫头鹰", "王伟"),
		"arxiv2024owls":        sparse("Owls"),
		"li2024why":            sparse("Why Not?", "Li"),
		"arxiv":                {},
	} {
		if got := paper.NewKey(p.Paper, nil); got != want {
			t.Errorf("Key(%q) = %q, want %q", p.Title, got, want)
		}
	}
}

func TestKeysAreSuffixedUntilFree(t *testing.T) {
	var keys []string
	for range 27 {
		keys = append(keys, paper.NewKey(sparse("Owls", "A Li").Paper, func(key string) bool { return slices.Contains(keys, key) }))
	}
	if got, want := []string{keys[0], keys[1], keys[26]}, []string{"li2024owls", "li2024owlsb", "li2024owlsaa"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStoredKeysOutrankDerivedOnes(t *testing.T) {
	var papers []paper.Paper
	for _, key := range []string{"", "li2024owls", "Li2024OwlsB", "li2024owls", "a,b}"} {
		p := sparse("Owls", "A Li")
		p.Key = key
		papers = append(papers, p)
	}
	var got []string
	for _, p := range withKeys(papers) {
		got = append(got, p.Key)
	}
	if want := []string{"li2024owlsc", "li2024owls", "Li2024OwlsB", "li2024owlsd", "li2024owlse"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if papers[0].Key != "" {
		t.Error("the caller's papers were changed")
	}
}

func TestBibAuthors(t *testing.T) {
	for want, authors := range map[string][]string{
		"Wang, Xiao-hui and Van Gool, Luc":      {"Xiao-hui Wang", "Luc Van Gool"},
		"Doe, Jr., Jo and Roe, III, Al":         {"Jo Doe, Jr.", "Al Roe III"},
		"Doe, Jr., Jo and Roe, Al":              {"Jo Doe", "Jr.", ":", "Roe, Al"},
		"Doe, Jo and Roe, Al":                   {"Jo Doe and", "and Al Roe"},
		"{Owl Collaboration} and {Plato}":       {"for the Owl Collaboration", "Plato"},
		"{Bits AND Bobs} and {a, b, c, d}":      {"Bits AND Bobs", "a, b, c, d"},
		"{Jo Doe (Owl U.)} and {others}":        {"Jo Doe (Owl U.)", "others"},
		`Doe, A. and Roe, B. and {Doe \& Sons}`: {"A. Doe & B. Roe", "Doe & Sons"},
		"O'Doe, Jo":                             {"Jo O&#39;Doe"},
	} {
		if got := BibTeXAuthors(authors); got != want {
			t.Errorf("BibTeXAuthors(%q) = %q, want %q", authors, got, want)
		}
	}
}
