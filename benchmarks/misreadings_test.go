package benchmarks

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

// Each file was reduced from a real one that was misread. The stand-in lacks most journals, whose papers are then unlisted.
func TestRealMisreadings(t *testing.T) {
	usesRealData(t)
	r := realRig(t)
	for file, want := range map[string]string{
		"editors-place-as-title.bbl":   "verified: Neural discrete representation learning",
		"odd-initial-as-title.bbl":     "verified: Bootstrap your own latent: A new approach to self-supervised learning",
		"suffix-as-title.md":           "verified venue: Datasheets for datasets",
		"quotes-inside-title.bbl":      `verified: Signature verification using a" siamese" time delay neural network`,
		"dash-in-title.md":             "unlisted: DBpedia - a large-scale, multilingual knowledge base extracted from Wikipedia",
		"tex-accent.pdf":               "verified: Deep residual learning for image recognition | verified: Focal loss for dense object detection | verified: Densely connected convolutional networks",
		"opening-words.md":             "exists:  | exists unrelated: ",
		"blank-line-in-entry.txt":      "verified: Densely Connected Convolutional Networks",
		"remark-as-title.md":           "exists title: Low-shot visual object recognition", // the record has a later title
		"remark-as-venue.md":           "verified: Deep residual learning for image recognition",
		"other-title-inside.md":        "unlisted: Wide & deep learning for recommender systems",
		"journal-paper-as-sibling.bib": "exists: Active appearance models",
		"publisher-as-venue.md":        "unlisted: The winograd schema challenge",
		"name-spellings.bib":           "verified: Measuring the VC-dimension of a learning machine | verified: Max-margin Markov networks",
		"label-word-in-title.md":       "mismatch title: Towards VQA Models That Can Read",
		"word-before-real-title.md":    "verified title: Quantum identity mappings in deep residual networks",
		"short-quoted-title.md":        "not_found: Quantum pointer networks | verified: Fast R-CNN | not_found: Quantum pointer networks for counting",
		"three-quoted-words.md":        "exists title: Proximal value optimization",
		"two-word-title.csv":           "mismatch title: Sparse Teleportation",
		"lower-case-surname.txt":       "mismatch authors: Deep residual learning for image recognition",
		"author-named-press.md":        "unlisted: Sparse teleportation priors for language models | unlisted: Sparse teleportation priors for language models",
		"springer-paper-as-book.md":    "unlisted: Linear work teleportation of suffix arrays",
	} {
		documents, err := cite.Files{Cache: testkit.PDFCache()}.ReadPath(t.Context(), testkit.Fixture("misreadings/"+file))
		expect.NoError(t, err)
		var got []string
		for _, c := range verifiedAll(t, r, documents...).Citations {
			verdict := string(c.Status)
			for _, f := range c.Findings {
				if f.Level != judge.Note {
					verdict += " " + f.Code
				}
			}
			got = append(got, verdict+": "+c.Cited.Title)
		}
		expect.Equal(t, file, strings.Join(got, " | "), want)
	}
}
