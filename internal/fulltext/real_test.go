package fulltext

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/document"
	"github.com/papersift/papersift/internal/fulltext/latexml"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
)

// realBlocks is nil for a page with no article.
func realBlocks(t *testing.T, path string) []document.Block {
	blocks, _ := latexml.Read(testkit.Unzipped(t, path))
	return blocks
}

func TestRealPagesAreWholeAndHaveWhatTheirLabelsName(t *testing.T) {
	t.Parallel()
	wanted := map[string]map[string][]string{
		"2305.18290v2": {
			"Eq. 5":   {"r(x,y)=β log(πᵣ(y|x)/π_ref(y|x))+β log Z(x)"},
			"Eq. 6":   {"=1/(1+exp(β log(π*(y₂|x)/π_ref(y₂|x))-β log(π*(y₁|x)/π_ref(y₁|x))))"},
			"Eq. 7":   {"[log σ(β log(π_θ(y_w|x)/π_ref(y_w|x))-β log("},
			"Table 1": {"| Alg. | Temp 0 |", "| PPO | 0.26 | 0.23 |", "Table 1: GPT-4 win rates"},
		},
		"1706.03762v7": {"Table 2": {"Table 2: The Transformer achieves", "| Model | BLEU |", "| Transformer (big) | 28.4 |"}},
	}
	paths, err := filepath.Glob(filepath.Join(testkit.Data(t, "fulltext"), "*.html.gz"))
	expect.NoError(t, err)
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".html.gz")
		id, _ := arxiv.ParseID(strings.TrimSuffix(name, ".ar5iv"))
		blocks := realBlocks(t, path)
		expect.Equal(t, name+" lacks sections", lacksSections(id, blocks), false)
		for label, parts := range wanted[name] {
			text := assemble(arxiv.Paper{}, HTML, blocks)
			first, end, _ := text.Labelled(label)
			var passages []string
			for _, p := range text.Passages[first:end] {
				passages = append(passages, p.Text)
			}
			for _, part := range parts {
				expect.Note(t, passages, part)
			}
		}
		delete(wanted, name)
	}
	expect.Equal(t, "papers not seen", len(wanted), 0)
}
