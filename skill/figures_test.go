package skill

import (
	"strings"
	"testing"
)

func TestUnquotedFigures(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ claim, quotation, want string }{
		{"KIVI reduces peak memory by 26x", `uses $2.6\times$ less peak memory`, "26x"},
		{"KIVI reduces peak memory by 2.6x", `uses $\mathbf{2.6\times}$ less peak memory`, ""},
		{`It is $2.6\times$ or 2.60 times or 2.6-fold smaller`, "uses 2.6× less memory", ""},
		{"KIVI needs 3x less", "uses 2.6× less memory", "3x"},
		{"KIVI 2.6% smaller", "uses 2.6× less memory", "2.6%"},
		{"It saves 40% of 12 GB, and 40% of time", `saves 30\% of 12GB`, "40%"},
		{"It saves 30 percent for $5", "saves 30% at a cost of $5", ""},
		{"Error rises from 0.04 to 0.31.", "from 0.04 to 0.13 on average", "0.31"},
		{"Throughput is 2.35-3.47x", `$2.35\times \sim 3.47\times$ throughput`, ""},
		{"It runs 4000 steps on 8 cards with 32k tokens", "4,000 steps on eight cards, 32,000 tokens", ""},
		{"It has 70 billion weights, not 7B", "with 70B parameters", "7B"},
		{"It has 70M weights", "with 70B parameters", "70M"},
		{"A 70B model suffices", "we run Llama-2-70B on it", ""},
		{"It is 4x faster", "faster than GPT-4 is", "4x"},
		{"Only 3 of them use 4-bit weights", "some use 2bit weights", "3 4"},
		{"The large model reaches 16%", "| Large | 3 | 16 |", ""},
		{"GPT-4, GPT-3.5, Llama-2-7B, Llama 2 7B, Mixtral 8x7B, T5 and H2O fail at 3D and pass@1", "they all fail", ""},
		{"In 2024, Table 2 of arXiv:2402.02750v2 and hep-th/9711200 [12, 13] was 2nd", "they all fail", ""},
		{"See https://example.org/5 (Lin et al., 2023)", "they all fail", ""},
		{"It fails on MMLU. 12 others pass", "they all fail", "12"},
		{"It wins 0-shot at temperature 0 on 1 GPU", "it wins with no examples", ""},
		{"It wins on AlpacaEval 2.0 by 2.0", "it wins", "2.0"},
		{"It wins on AlpacaEval 2.0", "it wins", ""},
		{"Error falls to 0% from 1.5", "error falls", "0% 1.5"},
		{"吞吐量提高了3.5倍", "by 2.6× overall", "3.5"},
	} {
		if got := strings.Join(unquotedFigures(c.claim, []string{c.quotation}, "We use AlpacaEval 2.0 and 12 others."), " "); got != c.want {
			t.Errorf("%s / %s: got %q, want %q", c.claim, c.quotation, got, c.want)
		}
	}
}
