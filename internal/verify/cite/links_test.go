package cite

import (
	"slices"
	"testing"

	"github.com/papersift/papersift/internal/document"
)

func linkAt(line int, url string) Link { return Link{url, document.Place{Line: line}} }

func TestAnAddressThatMerelyHoldsAnIDIsListedWhole(t *testing.T) {
	t.Parallel()
	d := Read("a.md", "See https://arxlv.example/abs/2201.11903 and [notes](https://blog.example/on-arxiv-2201.11903-cot).\n\n"+
		"Also https://arxiv.org/abs/2201.11903, https://huggingface.co/papers/2305.18290.\n\nAnd https://doi.org/10.\n48550/arXiv.1706.03762.\n")
	want := []Link{linkAt(1, "https://arxlv.example/abs/2201.11903"), linkAt(1, "https://blog.example/on-arxiv-2201.11903-cot")}
	if !slices.Equal(d.Links, want) {
		t.Errorf("got %v, want %v", d.Links, want)
	}
}

func TestAddressesWithoutAScheme(t *testing.T) {
	t.Parallel()
	d := Read("a.md", "See www.example.org, www.example.com/a and www.arxiv.org/abs/2201.11903, but not the www. at large.")
	if want := []Link{linkAt(1, "www.example.org"), linkAt(1, "www.example.com/a")}; !slices.Equal(d.Links, want) || len(d.References) != 1 {
		t.Errorf("got %v and %d references", d.Links, len(d.References))
	}
}
