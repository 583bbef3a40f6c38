package standin

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/papersift/papersift/arxiv"
)

const maxLineBytes = 16 << 20

type jsonRecord struct {
	ID         string   `json:"id"`
	Version    int      `json:"version"`
	Title      string   `json:"title"`
	Authors    []string `json:"authors"`
	Abstract   string   `json:"abstract"`
	Categories []string `json:"categories"`
	Published  string   `json:"published"`
	Updated    string   `json:"updated"`
	Comment    string   `json:"comment"`
	JournalRef string   `json:"journal_ref"`
	DOI        string   `json:"doi"`
}

// Load reads a file, gzipped or not, with one JSON object on each line. The
// keys are id, version, title, authors, abstract, categories (primary first),
// published, updated (a date or an RFC 3339 time), comment, journal_ref and
// doi. Only id is required.
func Load(path string) ([]arxiv.Paper, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("load papers: %w", err)
	}
	defer file.Close()
	papers, err := readPapers(bufio.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("load papers from %s: %w", path, err)
	}
	return papers, nil
}

func readPapers(file *bufio.Reader) ([]arxiv.Paper, error) {
	var text io.Reader = file
	if magic, _ := file.Peek(2); string(magic) == "\x1f\x8b" {
		var err error
		if text, err = gzip.NewReader(file); err != nil {
			return nil, err
		}
	}
	// Decoding is the slow part, so batches are decoded while the rest is read.
	const batchSize = 1000
	var (
		batches []*batch
		wg      sync.WaitGroup
	)
	lines := bufio.NewScanner(text)
	lines.Buffer(make([]byte, 64<<10), maxLineBytes)
	for more := true; more; {
		b := &batch{firstLine: len(batches)*batchSize + 1}
		for len(b.lines) < batchSize && lines.Scan() {
			b.lines = append(b.lines, bytes.Clone(lines.Bytes()))
		}
		batches, more = append(batches, b), len(b.lines) == batchSize
		wg.Go(b.decode)
	}
	wg.Wait()
	if err := lines.Err(); err != nil {
		return nil, err
	}
	papers := make([]arxiv.Paper, 0, len(batches)*batchSize)
	for _, b := range batches {
		if b.err != nil {
			return nil, b.err
		}
		papers = append(papers, b.papers...)
	}
	return papers, nil
}

type batch struct {
	firstLine int
	lines     [][]byte
	papers    []arxiv.Paper
	err       error
}

func (b *batch) decode() {
	for i, line := range b.lines {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		p, err := decodePaper(line)
		if err != nil {
			b.err = fmt.Errorf("line %d: %w", b.firstLine+i, err)
			break
		}
		b.papers = append(b.papers, p)
	}
	b.lines = nil
}

func decodePaper(line []byte) (arxiv.Paper, error) {
	var r jsonRecord
	if err := json.Unmarshal(line, &r); err != nil {
		return arxiv.Paper{}, err
	}
	id, idErr := arxiv.ParseID(r.ID)
	id.Version = max(id.Version, r.Version)
	published, publishedErr := parseTime(r.Published)
	updated, updatedErr := parseTime(r.Updated)
	p := arxiv.Paper{
		ID: id, Title: r.Title, Authors: r.Authors, Abstract: r.Abstract, Categories: r.Categories,
		Published: published, Updated: updated, Comment: r.Comment, JournalRef: r.JournalRef, DOIs: []string{r.DOI},
	}
	return p.Cleaned(), errors.Join(idErr, publishedErr, updatedErr)
}

func parseTime(text string) (time.Time, error) {
	switch len(text) {
	case 0:
		return time.Time{}, nil
	case len(time.DateOnly):
		return time.Parse(time.DateOnly, text)
	}
	return time.Parse(time.RFC3339, text)
}
