package ui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
)

// document is what the reader pages through.
type document struct {
	head []string // repeated on every page
	// prose is cut into segments that end at sentences; draw styles one, given its offset.
	prose string
	draw  func(segment string, offset int) []string
	tail  []string // follows the prose, and is cut anywhere
}

// pages returns at least one page, each of at most height rows, and how many of them hold prose.
func (d document) pages(width, height int) (pages [][]string, segments int) {
	const leastRows = 3
	head := d.head[:max(min(len(d.head), height-leastRows), 0)]
	if len(head) > 0 && height-len(head) > 8 {
		head = append(slices.Clone(head), "")
	}
	rows := max(height-len(head), 1)

	offset := 0
	for _, segment := range fittingSegments(d.prose, width, rows) {
		pages = slices.AppendSeq(pages, slices.Chunk(d.draw(strings.TrimRight(segment, " "), offset), rows))
		offset += len(segment)
	}
	segments, tail := len(pages), d.tail
	if last := len(pages) - 1; last >= 0 && len(tail) > 0 && len(pages[last])+1+min(len(tail), 2) <= rows {
		tail = slices.Concat(pages[last], []string{""}, tail)
		pages = pages[:last]
	}
	for len(tail) > 0 {
		page := tail[:min(rows, len(tail))]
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

// pageLabel tells an abstract that goes on from one that only has details after it. Pages count from 1.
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
	overflows := func(segment string) bool { return len(lineRanges(strings.TrimRight(segment, " "), width)) > rows }
	for limit := rows * width; ; limit = limit * 19 / 20 {
		if segments := arxiv.Segments(prose, limit); limit < 20 || !slices.ContainsFunc(segments, overflows) {
			return segments
		}
	}
}
