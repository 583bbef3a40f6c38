package verify_test

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

// Each kind of misreading, in several spellings, against invented records.
func TestKindsOfMisreading(t *testing.T) {
	t.Parallel()
	r := labelledRig(t)
	pair := []string{"Ines Marlow", "Tobias Quint"}
	publish := func(title, venue string, year int, authors ...string) {
		r.Arxiv.Publish(standin.Published{Title: title, Venue: venue, Year: year, Authors: authors})
	}
	publish("Discrete Codes for Noisy Orchards", "NeurIPS", 2017, pair...)
	publish(`Counting Apples with a "Twin" Delay Network`, "NeurIPS", 2017, pair...)
	publish("OrchardBase - A Large, Open Catalogue of Apple Trees", "ICML", 2019, pair...)
	publish("Deep Pruning for Fruit Trees", "KDD", 2020, "Olga Fenn", "Ines Marlow")
	publish("Constrained Active Blossom Models", "ICCV", 2011, "Ines Marlow", "Olga Fenn")
	publish("Fast Grafting", "ICCV", 2015, pair...)
	publish("Shared Roots in Deep Orchard Networks", "ECCV", 2018, pair...)
	const item = "md ## References\n\n[1] "
	const bbl = "bbl \\begin{thebibliography}{}\n\\bibitem{a}\n"
	for name, c := range map[string]struct {
		want  string
		texts []string // each opens with its file's extension
	}{
		"editors and places are no title": {"verified", []string{
			bbl + `Marlow, I. and Quint, T. (2017). \newblock Discrete codes for noisy orchards. \newblock In Fenn, O. and Roe, D., editors,
				{\em Advances in Neural Information Processing Systems 30, December 4-9, 2017, Long Beach, CA, {USA}}, pages 11--19.`,
			item + "Marlow, I., Quint, T.: Discrete codes for noisy orchards. In: Fenn, O. (ed.) *NeurIPS 2017, Long Beach, California*, pp. 11–19 (2017)",
		}},
		"odd names are no title": {"verified", []string{
			bbl + `Marlow, I.~. and Quint, T. (2017). \newblock Discrete codes for noisy orchards. \newblock In {\em NeurIPS}.`,
			item + "Marlow, I., and Quint, T., Jr. Discrete codes for noisy orchards. In NeurIPS, 2017.",
			item + "Ines Marlow III and Tobias Quint. 2017. Discrete codes for noisy orchards. In NeurIPS.",
		}},
		"a title has punctuation": {"verified", []string{
			bbl + `Marlow, I. and Quint, T. (2017). \newblock Counting apples with a" twin" delay network. \newblock {\em NeurIPS}, 30.`,
			item + "I. Marlow and T. Quint, “Counting apples with a ‘twin’ delay network,” in NeurIPS, 2017.",
			item + "Marlow, I. and Quint, T. OrchardBase - a large, open catalogue of apple trees. In ICML, 2019.",
			item + "Marlow I, Quint T (2019) OrchardBase – a large, open catalogue of apple trees. In: ICML, pp 1–9",
		}},
		"opening words are no title": {"exists", []string{
			"md Later, Okonkwo and Salo ($ID) listen to dough in a kitchen.",
			"md Rye Starters R2 and Qβ are members of the Sourdoughs ($ID).",
			"md More Recently, Okonkwo and Colleagues ($ID) recorded dough.",
		}},
		"a remark is neither a title nor a venue": {"verified", []string{
			`md [1] Okonkwo, Marta, et al. "**$TITLE**." arXiv preprint $ID (2022). **(A good first read on this)**`,
			`md [1] Okonkwo, Marta, et al. "**$TITLE**." arXiv preprint $ID (2022). **(later won a prize at CVPR)**`,
			"md - M. Okonkwo, H. Salo. $TITLE. $ID, 2022. I first heard of it at ICML, over lunch.",
		}},
		"a like record is not the cited one": {"unlisted", []string{
			item + "I. Marlow, T. Quint, et al. Wide & shallow hedges. In Proceedings of the 1st Workshop on Deep Pruning for Fruit Trees, pages 7-10, 2016.",
			"bib @article{a, author = {Marlow, I. and Roe, D. and Fenn, O.}, title = {Active blossom models}, journal = {IEEE Transactions on Gardening}, year = 2011}",
			item + "Ines Marlow, Dana Roe, and Olga Fenn. 2012. Active blossom models. In Proceedings of the Conference on Principles of Gardening, pages 5-9. AAAI Press.",
		}},
		"any word may end a title": {"mismatch title:error", []string{
			"md - [Towards Laundry Robots That Can Read]($URL)",
			"md - [Why Folding Machines Need Better Source Code]($URL)",
		}},
		"a word is added to a real title": {"verified title:warning", []string{
			item + "I. Marlow and T. Quint. Quantum shared roots in deep orchard networks. In ECCV, 2018.",
			item + "Marlow, I., & Quint, T. (2018). Shared roots in deep orchard networks revisited. *ECCV*.",
			"md Okonkwo, M., Salo, H., & Raman, P. (2022). Quantum Forecasting Sourdough Rise from Kitchen Audio. $ID",
		}},
		"a short title is found": {"verified", []string{
			item + `I. Marlow and T. Quint, "Fast grafting," in ICCV, 2015.`,
			item + "Ines Marlow and Tobias Quint. Fast grafting. In ICCV, 2015.",
		}},
		"a short title is invented": {"not_found", []string{
			item + `I. Marlow and T. Quint, "Quantum grafting networks," in ICCV, 2019.`,
			item + "Marlow, I., & Quint, T. (2019). Quantum hedges. In *ICCV*.",
		}},
		"a short title is another's": {"mismatch title:error", []string{
			"csv title,authors,arxiv\nSparse Teleportation,Marta Okonkwo; Henrik Salo; Priya Raman,2203.90011",
			"md | Title | arXiv |\n|-|-|\n| Sparse Teleportation | 2203.90011 |",
			`md M. Okonkwo, H. Salo, and P. Raman, "Sparse teleportation priors," $ID, 2022.`,
		}},
		"one odd name hides no others": {"mismatch authors:error", []string{
			"txt Marta Okonkwo, Ada Marlow, Bo Quint, and Li wen. $TITLE. arXiv preprint $ID, 2022.",
			"txt Marta Okonkwo, li wen, Ada Marlow, and Bo Quint. $TITLE. $ID, 2022.",
		}},
		"a paper is no book": {"unlisted", []string{
			item + "Ofir Press, Ada Marlow, and Bo Quint. Sparse teleportation priors for language models, 2023.",
			item + "Wiley, A. and Pearson, B. (2023). Sparse teleportation priors for the printing press. Laundry Letters, 4(2):1-9.",
			item + "Ada Marlow and Bo Quint. 2003. Linear teleportation of suffix arrays. In International colloquium on automata and hedges, pages 943-955. Springer.",
			item + "Marlow, A., Quint, B.: Linear teleportation of suffix arrays. In: Algorithms for Gardens, pp. 943–955. Springer, Berlin (2003)",
		}},
		"an answer's list has no ids": {"verified, unlisted", []string{
			"md 1. **Discrete Codes for Noisy Orchards** (Marlow et al., NeurIPS 2017) – Introduces a simple method.\n2. **Causal Hedge Weaving** (Quint et al., 2022): Weaves hedges.",
			"md ### 1. Discrete Codes for Noisy Orchards\n- **Authors:** Marlow et al.\n- **Venue:** NeurIPS 2017\n\n" +
				"### 2. Causal Hedge Weaving for Long Gardens\n- **Authors:** Dana Roe, Ed Poe\n- **Venue:** Laundry Letters, 2022",
			"md - Discrete Codes for Noisy Orchards (NeurIPS 2017)\n- Causal Hedge Weaving for Long Gardens (ICML 2026)",
		}},
		"a few words may be a nickname": {"unlisted", []string{
			"md - Marlow et al. (2021). Orchard Transformer (OrT). ICLR.",
			item + "Roe, D., & Marlow, I. (2020). Pruning. KDD Workshop.",
		}},
		"a bare id does not take another item's title": {"verified, exists", []string{
			"md # Reading\n\n- Buy milk\n- Marlow, I., Quint, T. (2017). Discrete codes for noisy orchards. NeurIPS.\n- Read $ID before friday",
		}},
		"a book is one": {"a book", []string{
			item + "Ada Marlow and Bo Quint. Sparse Teleportation: An Introduction. MIT Press, 2016.",
			item + "Marlow, A. (2006). *Hedges and Their Keeping*. Springer, New York.",
		}},
		"a long title's authors are compared": {"mismatch authors:error", []string{
			item + "D. Roe and E. Poe. Shared roots in deep orchard networks. In ECCV, 2018.",
			"bib @inproceedings{a, author = {Dana Roe}, title = {Shared Roots in Deep Orchard Networks}, booktitle = {ECCV}, year = 2018}",
		}},
	} {
		for _, text := range c.texts {
			extension, text, _ := strings.Cut(text, " ")
			result, err := r.Service.Verifier.VerifyWith(t.Context(), []cite.Document{cite.Read("a."+extension, sourdough.Replace(text))}, verify.Options{All: true})
			expect.NoError(t, err)
			expect.Equal(t, name+": "+text, verdictsOf(result), c.want)
		}
	}
}

func TestASentenceThatSharesATitlesWordsIsAClaim(t *testing.T) {
	t.Parallel()
	r := labelledRig(t)
	for _, text := range []string{
		"Forecasting Sourdough rise fails on kitchen audio ($ID).",
		"Kitchen audio harms the forecasting of sourdough rise ($ID).",
		"- Sourdough Rise defies forecasting from kitchen audio [$ID].",
	} {
		c := verifyBytes(t, r, "a.md", sourdough.Replace(text)).Citations[0]
		expect.Equal(t, text+": the title", c.Cited.Title, "")
		expect.Equal(t, text+": claims", len(c.Claims), 1)
	}
}
