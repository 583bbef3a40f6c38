package standin

import (
	"errors"
	"fmt"
	"os"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/library/snapshot"
)

// Load reads a file of papers in a form that library import takes. Unlike an import, it stops at a bad line.
func Load(path string) ([]arxiv.Paper, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("load papers: %w", err)
	}
	defer file.Close()
	var papers []arxiv.Paper
	for batch, err := range snapshot.Batches(file, 0) {
		if len(batch.Bad) > 0 {
			err = errors.New(batch.Bad[0])
		}
		if err != nil {
			return nil, fmt.Errorf("load papers from %s: %w", path, err)
		}
		papers = append(papers, batch.Papers...)
	}
	return papers, nil
}
