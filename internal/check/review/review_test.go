package review

import (
	"slices"
	"strings"
	"testing"
)

func TestFamilyComesFromTheModelAndNotTheGateway(t *testing.T) {
	for model, want := range map[string]string{
		"deepseek-chat": "deepseek", "deepseek-ai/DeepSeek-V3.2": "deepseek", "openai/deepseek-reasoner": "deepseek",
		"claude-sonnet-4-5": "anthropic", "us.anthropic.claude-3-haiku-20240307-v1:0": "anthropic",
		"gpt-4o": "openai", "o3-mini": "openai", "azure/o1": "openai", "gpt-oss:20b": "openai",
		"models/gemini-2.5-pro": "google", "gemma3:27b": "google", "qwen2.5-coder:7b": "qwen", "QwQ-32B": "qwen",
		"accounts/fireworks/models/llama-v3p1-70b": "meta", "mixtral-8x7b": "mistral", "grok-4": "xai", "kimi-k2": "moonshot",
		"glm-4.6": "zhipu", "phi4": "microsoft", "deepseek-r1-distill-qwen-32b": "deepseek+qwen",
		"ollama/my-finetune": "", "openai/local": "", "dolphin": "", "": "",
	} {
		if got := strings.Join(Families(model), "+"); got != want {
			t.Errorf("%q: got %q, want %q", model, got, want)
		}
	}
}

func TestNamingAFamilyCannotHideTheDetectedOne(t *testing.T) {
	if got := FamiliesOf("deepseek-chat", "Claude"); !slices.Equal(got, []string{"deepseek", "anthropic"}) {
		t.Errorf("got %v", got)
	}
	for model, named := range map[string]string{"my-r1": "deep-seek", "deepseek-ai/Janus-Pro-7B": "other"} {
		if got := FamiliesOf(model, named); !slices.Contains(got, "deepseek") {
			t.Errorf("%s named %s: got %v", model, named, got)
		}
	}
	if got := FamiliesOf("house-model", " Acme "); !slices.Equal(got, []string{"acme"}) {
		t.Errorf("got %v", got)
	}
}

func TestAnswersAreParsedAndTheirQuotationsChecked(t *testing.T) {
	subject := Subject{Claim: "Tea helps people to sleep", Evidence: []Quotation{{ID: "2401.00001v1", Abstract: "We find that tea does not help anyone sleep."}}}
	var r Round
	Read(&r, "<think>{hmm}</think>```json\n"+`{"assessment": "Disagrees", "reasoning": "It never says \"tea cures every known ill\".", "quotes": [
		{"id": "2401.00001", "quote": "tea does not help anyone"}, {"id": "2401.00002", "quote": "tea does not help anyone", "found": true}]}`+"\n```", subject)
	want := []Quote{
		{ID: "2401.00001", Quote: "tea does not help anyone", Found: true},
		{ID: "2401.00002", Quote: "tea does not help anyone"},
		{Quote: "tea cures every known ill"},
	}
	if r.Assessment != "disagrees" || !slices.Equal(r.Quotes, want) {
		t.Errorf("got %+v", r)
	}
	r = Round{}
	Read(&r, "I \x1bthink \"tea does not help anyone\" settles it.", subject)
	if r.Assessment != "" || r.Text != `I think "tea does not help anyone" settles it.` || !slices.Equal(r.Quotes, []Quote{{Quote: "tea does not help anyone", Found: true}}) {
		t.Errorf("got %+v", r)
	}
}

func TestNoObjectionIsHidden(t *testing.T) {
	for answer, want := range map[string][2]string{
		`{"assessment": "agrees"} No.</think>{"assessment": "disagrees", "reasoning": "Final."}`:  {"disagrees", "Final."},
		`{"assessment": "agrees", "reasoning": "Real.", "concerns": "Small sample."} But narrow.`: {"agrees", "Real. concerns: Small sample. But narrow."},
		`{"assessment": "agrees"} or rather {"assessment": "disagrees"}`:                          {"", ""},
	} {
		var r Round
		Read(&r, answer, Subject{})
		if [2]string{r.Assessment, r.Reasoning} != want {
			t.Errorf("%s: got %+v", answer, r)
		}
	}
	var r Round
	Read(&r, `{"assessment": "disagrees", "quotes": ["it never works at all"]}`, Subject{})
	if !slices.Equal(r.Quotes, []Quote{{Quote: "it never works at all"}}) {
		t.Errorf("got %+v", r)
	}
}

func TestAReviewerIsShownAPassageAndMayQuoteIt(t *testing.T) {
	subject := Subject{Evidence: []Quotation{{ID: "2401.00001v1", Section: "2 Results", Passage: "Those who drank tea slept no longer."}}}
	if sent := Messages(subject, nil, "")[1].Content; !strings.Contains(sent, "2 Results") || !strings.Contains(sent, "slept no longer") {
		t.Errorf("sent %s", sent)
	}
	var r Round
	Read(&r, `{"assessment": "agrees", "quotes": [{"id": "2401.00001", "quote": "who drank tea slept no longer"}]}`, subject)
	if len(r.Quotes) != 1 || !r.Quotes[0].Found {
		t.Errorf("got %+v", r.Quotes)
	}
}
