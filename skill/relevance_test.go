package skill_test

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/skill"
)

func counts(claim string, search skill.Search, evidence ...skill.Evidence) bool {
	trail := skill.Trail{Searches: []skill.Search{search}, Read: sample.Papers()}
	return len(skill.Apply(trail, skill.Report{Claim: claim, Evidence: evidence}).Searches) == 1
}

func TestWhichWordsBearOnAClaim(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ claim, related, unrelated string }{
		{
			"RLHF makes language models worse calibrated",
			"reinforcement learning from human feedback; miscalibration; calibration improves after alignment; ti:RLHF AND cat:cs.CL",
			"banana; diffusion models; language model watermarking; ti:lidar AND cat:cs.CL; cat:cs.LG",
		},
		{
			"Chain-of-thought prompting only helps large models",
			"CoT distillation; unfaithful CoT; small models reasoning prompts; small language models",
			"large graph partitioning; vision transformer training",
		},
		{
			"Quantizing the KV cache to 2 bits costs no accuracy",
			"low-bit quantisation; key-value eviction; cache compression outliers",
			"ImageNet accuracy; speculative decoding; 2 stage detector",
		},
		{
			"LoRA matches full fine-tuning",
			"finetuning forgetting; LoRA underperforms; parameter-efficient tuning",
			"protein folding; paper results",
		},
		{
			"GANs are harder to train than mixtures of experts",
			"generative adversarial network mode collapse; MoE instability",
			"training data attribution; generalization bounds",
		},
		{
			"Transformers generalize to longer inputs",
			"length generalisation; transformer extrapolation",
			"transfer learning; generative retrieval",
		},
		{"Larger models learn with less data", "data scaling laws; model size sample efficiency", "banana; lidar odometry"},
		{"RL agents overfit", "reinforcement learning generalization", "supervised learning"},
	} {
		for want, queries := range map[bool]string{true: c.related, false: c.unrelated} {
			for query := range strings.SplitSeq(queries, "; ") {
				expect.Equal(t, c.claim+" / "+query, counts(c.claim, skill.Search{Asked: query}), want)
			}
		}
	}
}

func TestASearchInOtherWordsBearsByWhatItFound(t *testing.T) {
	t.Parallel()
	const claim = "RLHF hurts calibration"
	found := func(titles ...string) (hits []arxiv.Paper) {
		for _, title := range titles {
			hits = append(hits, sample.Paper("2401.00001", title, ""))
		}
		return hits
	}
	for name, c := range map[string]struct {
		search   skill.Search
		evidence []skill.Evidence
		want     bool
	}{
		"a synonym":                {skill.Search{Asked: "DPO", Sent: "(all:DPO AND (all:ECE OR all:calibration))"}, nil, true},
		"titles on the claim":      {skill.Search{Asked: "verbalized confidence", Found: found("Just Ask for Calibration", "Lies", "Uncalibrated Chat")}, nil, true},
		"an abstract on the claim": {skill.Search{Asked: "policy updates", Found: sample.Papers()[:1]}, nil, true},
		"one stray title":          {skill.Search{Asked: "lidar", Found: found("Sensor Calibration")}, nil, false},
		"the cited paper found":    {skill.Search{Asked: "hubris", Found: []arxiv.Paper{{ID: arxiv.ID{Base: pro.ID}}}}, []skill.Evidence{pro}, true},
		"another paper found":      {skill.Search{Asked: "hubris", Found: sample.Papers()[2:3]}, []skill.Evidence{pro}, false},
		"the cited title":          {skill.Search{Asked: "preference optimization"}, []skill.Evidence{pro}, true},
		"the cited author":         {skill.Search{Sent: "au:Oskvold"}, []skill.Evidence{pro}, true},
		"the cited abstract":       {skill.Search{Asked: "temperature scaling confidence"}, []skill.Evidence{pro}, true},
		"one word of that":         {skill.Search{Asked: "ocean temperature forecast"}, []skill.Evidence{pro}, false},
		"nothing in common":        {skill.Search{Asked: "banana"}, []skill.Evidence{pro}, false},
	} {
		expect.Equal(t, name, counts(claim, c.search, c.evidence...), c.want)
	}
	expect.Equal(t, "a claim in Chinese", counts("偏好微调损害校准", skill.Search{Asked: "preference tuning"}, pro), true)
}

func TestSynonymsOfOneSearchCarryToAnother(t *testing.T) {
	t.Parallel()
	trail := skill.Trail{Searches: []skill.Search{
		{Asked: "DPO hubris"},
		{Asked: "banana"},
		{Sent: "(all:RLHF OR all:DPO)", Synonyms: true},
	}}
	r := skill.Apply(trail, skill.Report{Claim: "RLHF hurts calibration", Verdict: skill.NoEvidence})
	expect.Equal(t, "broken", rulesBroken(r), "")
	expect.Equal(t, "counted", len(r.Searches), 2)
}

func TestUnrelatedSearchesAreRefusedWithAWayOn(t *testing.T) {
	t.Parallel()
	trail := skill.Trail{Searches: []skill.Search{{Asked: "banana"}, {Asked: "banana bread", Spent: true}}, Read: sample.Papers()}
	r := skill.Apply(trail, skill.Report{
		Claim:    "RLHF makes language models worse calibrated",
		Verdict:  skill.Supported,
		Evidence: []skill.Evidence{pro},
		Searches: []string{"banana bread"},
	})
	expect.Equal(t, "broken", rulesBroken(r), "queries")
	for _, want := range []string{`"banana", "banana bread"`, `arxiv_search {"query": "RLHF calibrated"}`, `"about": "2403.00012"`} {
		expect.Note(t, []string{r.Problems[0].Message}, want)
	}
}
