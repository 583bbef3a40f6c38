package ui

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit/sample"
)

const linkingAnswer = "See https://docs.python.org/3/ and https://medium.com/a and https://example.org/b for more.\n"

func TestVerifyListsLinksWithoutAnArxivCitation(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, sample.Papers())
	h.resize(140, 40).verify(linkingAnswer).shows("No reference", "3 other links (1 weak)", "a lead only").lacks("Python documentation")
	h.press("enter").shows("tier A (Python documentation)", "tier D", "unknown source")
	h.press("j a").shows("2 of 4").lacks("you confirmed")
	h.verify(strings.Repeat("Nothing at all backs this claim up. ", 15)).shows("1 paragraph of prose citing nothing")
}

func TestVerifyListsLinksAfterACitation(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, sample.Papers())
	h.resize(140, 60).verify(linkingAnswer+"\narXiv:2403.09999").shows("3 other links", "1 of 2").press("j enter").showsInOrder("not found · 2403.09999", "https://medium.com/a")
	h.press("j j r y").idle().shows("4 of 5", "a lead only", "Copied https://medium.com/a").lacks("you rejected")
}
