package kit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
)

// Document is what the reader pages through.
type Document struct {
	Head []string // repeated on every page
	// Prose is cut into segments that end at sentences; Draw styles one.
	Prose string
	Draw  func(segment string) []string
	Tail  []string // follows the prose, and is cut anywhere
	Dense bool     // a short page has no blank row under the head

	together [2]int // the start and end of the rows of Tail that no page should part
}

// Add appends a section to the tail, after a blank row. It skips an empty one.
func (d *Document) Add(lines []string) {
	if len(d.Tail) > 0 && len(lines) > 0 {
		d.Tail = append(d.Tail, "")
	}
	d.Tail = append(d.Tail, lines...)
}

// AddTogether is Add, and starts a new page rather than part the first rows of lines.
func (d *Document) AddTogether(lines []string, rows int) {
	d.Add(lines)
	start := len(d.Tail) - len(lines)
	d.together = [2]int{start, start + rows}
}

// frame returns what a page of some height starts with, and how many rows that leaves.
func (d Document) frame(height int) (head []string, rows int) {
	const leastRows = 3
	short := 8
	if d.Dense {
		short = 14
	}
	head = d.Head[:max(min(len(d.Head), height-leastRows), 0)]
	if len(head) > 0 && height-len(head) > short {
		head = append(slices.Clone(head), "")
	}
	return head, max(height-len(head), 1)
}

// pages returns at least one page, each of at most height rows, and how many of them hold prose.
func (d Document) pages(width, height int) (pages [][]string, segments int) {
	head, rows := d.frame(height)
	for _, segment := range fittingSegments(d.Prose, width, rows) {
		pages = slices.AppendSeq(pages, slices.Chunk(d.Draw(strings.TrimRight(segment, " ")), rows))
	}
	segments, tail := len(pages), d.Tail
	if last := len(pages) - 1; last >= 0 && len(tail) > 0 && len(pages[last])+1+min(len(tail), 2) <= rows {
		tail = slices.Concat(pages[last], []string{""}, tail)
		pages = pages[:last]
	}
	for len(tail) > 0 {
		page := tail[:min(rows, len(tail))]
		at := len(d.Tail) - len(tail)
		if start, end := d.together[0]-at, d.together[1]-at; start > 0 && start < len(page) && end > len(page) {
			page = page[:start]
		}
		pages, tail = append(pages, page), tail[len(page):]
		for len(tail) > 0 && tail[0] == "" {
			tail = tail[1:]
		}
	}
	if len(pages) == 0 {
		pages = [][]string{nil}
	}
	for i, page := range pages {
		pages[i] = slices.Concat(head, page)
	}
	return pages, segments
}

// pageLabel distinguishes further segments of the abstract from the details after it. Pages count from 1.
func pageLabel(page, pages, segments int) string {
	switch {
	case pages == 1:
		return ""
	case segments == 0:
		return fmt.Sprintf("page %d of %d", page, pages)
	case page == pages && page > segments:
		return "details"
	case page > segments:
		return "more details follow"
	case segments == 1:
		return "details follow"
	}
	return fmt.Sprintf("segment %d of %d", page, segments)
}

// fittingSegments finds the longest segments that still wrap into rows lines.
func fittingSegments(prose string, width, rows int) []string {
	if prose == "" {
		return nil
	}
	width = max(width, 2)
	overflows := func(segment string) bool { return len(LineRanges(strings.TrimRight(segment, " "), width)) > rows }
	for limit := rows * width; ; limit = limit * 19 / 20 {
		if segments := arxiv.Segments(prose, limit); limit < 20 || !slices.ContainsFunc(segments, overflows) {
			return segments
		}
	}
}
