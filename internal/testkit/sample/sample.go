// Package sample holds invented papers for the tests of the front ends.
package sample

import (
	"fmt"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
)

// Papers returns six papers. The first five match "calibration"; among them are
// a long abstract, TeX, a published paper and a withdrawn one.
func Papers() []arxiv.Paper {
	tuning := Paper("2403.00012", "Calibration After Preference Tuning",
		"Pretrained language models assign probabilities that track how often they are right. "+
			"We test whether RLHF spoils this on fourteen models from 1B to 70B parameters, holding the prompts fixed. "+
			"Preference tuning raises expected calibration error on every benchmark we try, from 0.04 to 0.13 on average, while accuracy barely moves. "+
			"Most of the damage is done in the first few hundred policy updates, and it grows with the weight given to the reward. "+
			"A single temperature fitted on held-out questions repairs about half of it, but the fitted value does not transfer between subjects. "+
			"Asking a model to state its confidence in words fares better on easy questions and worse on hard ones. "+
			"We then give an online method that needs no held-out set, and show that it tracks a drifting stream of questions. "+
			"The effect is smaller when the reward model is itself an ensemble, which suggests a cause. "+
			"We release the intermediate checkpoints so that others can study when overconfidence sets in.",
		"Maren Oskvold", "Tobiah Quennell", "Inés Valdequera")
	tuning.ID.Version, tuning.Updated, tuning.Comment = 2, tuning.Published.AddDate(0, 3, 0), "22 pages, 9 figures"
	tuning.PrimaryCategory = "cs.CL"
	tuning.Categories = []string{"cs.CL", "cs.LG"}

	reward := Paper("2311.00007", "Reward Models Are Overconfident",
		"We study the calibration of reward models, and find their margins too wide.", "Dele Akinmoro")
	reward.JournalRef = "Journal of Invented Results 3 (2024) 1-20"
	reward.DOIs = []string{"10.5555/invented.3"}

	sensor := Paper("2207.00003", "A Survey of Sensor Calibration",
		"We review how robots align cameras with lidar.", "Ruoxin Taishen", "Bram Zeeuwen")
	sensor.PrimaryCategory = "cs.RO"
	sensor.Categories = []string{"cs.RO"}

	withdrawn := Paper("2105.00009", "Perfect Calibration for Free", "We claim a method with no error.", "Corin Yarrowby")
	withdrawn.Comment = "This paper has been withdrawn by the author due to an error in Lemma 2"

	return []arxiv.Paper{
		tuning, reward, sensor, withdrawn,
		Paper("2001.00021", `Online Calibration with $\sqrt{T}$ Regret`,
			`We bound the regret by $O(\sqrt{T \log T})$ with $\alpha \leq 1$, for any product $a*b*c$ and any <mask> token.`, "Pell Hartigane"),
		Paper("1906.00005", "Q&A at 100% Accuracy", "A lookup table answers every question that it has seen.", "Sunniva Brackwater"),
	}
}

// Paper returns the first version of a paper in cs.LG, submitted in the month of its id.
func Paper(id, title, abstract string, authors ...string) arxiv.Paper {
	p := arxiv.Paper{
		ID:              arxiv.ID{Base: id, Version: 1},
		Title:           title,
		Abstract:        abstract,
		Authors:         authors,
		PrimaryCategory: "cs.LG",
		Categories:      []string{"cs.LG"},
	}
	p.Published = p.ID.Month().Add(10*24*time.Hour + 12*time.Hour)
	p.Updated = p.Published
	return p
}

// Numbered returns n papers that match "widgets", each about as large as a real record.
func Numbered(n int) []arxiv.Paper {
	papers := make([]arxiv.Paper, n)
	for i := range papers {
		sentence := fmt.Sprintf(
			`In trial %d we stack widgets of many shapes, and bound the height of the pile by $O(n \log n)$ with high probability. `,
			i+1,
		)
		papers[i] = Paper(fmt.Sprintf("2301.%05d", i+1),
			fmt.Sprintf("Widgets in Study %d: Stacking Them Higher Under a Fixed Budget of Glue", i+1),
			strings.TrimSpace(strings.Repeat(sentence, 11)),
			"Maren "+surname(i), "Tobiah Quennell", "Inés Valdequera", "Ruoxin Taishen", "Dele Akinmoro")
		papers[i].Comment = "12 pages, 4 figures, 3 tables"
	}
	return papers
}

// surname differs from paper to paper, so that citation keys collide no more than real ones.
func surname(n int) string {
	name := "Osk"
	for ; n > 0; n /= 26 {
		name += string(rune('a' + n%26))
	}
	return name
}
