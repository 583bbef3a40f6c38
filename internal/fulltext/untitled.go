package fulltext

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/document"
)

// The titles given to text that comes under no heading.
const (
	frontTitle    = "Front matter"
	abstractTitle = "Abstract"
	mainTitle     = "Main text"
	backTitle     = "After the references"
)

const (
	longestFront    = 4000 // characters of authors, addresses and thanks
	longestKeywords = 1000 // characters between the abstract and the first section
)

func heading(title string) document.Block {
	return document.Block{Kind: document.Heading, Level: 1, Text: title}
}

func isSection(b document.Block) bool { return b.Kind == document.Heading && b.Level > 0 }

// withHeadings puts every block under a heading that has a title.
func withHeadings(p arxiv.Paper, blocks []document.Block) (titled []document.Block) {
	blocks = slices.Insert(withAbstractHeading(p, blocks), 0, heading(""))
	previous := ""
	for i, b := range blocks {
		if isSection(b) && b.Text == "" && b.Label == "" {
			b.Text = titleOfUntitled(i == 0, previous, blocks[i+1:])
			if b.Text == "" {
				continue
			}
		}
		if isSection(b) {
			previous = b.Text
		}
		titled = append(titled, b)
	}
	return titled
}

// titleOfUntitled is "" where the section before may as well go on.
func titleOfUntitled(isFirst bool, previous string, rest []document.Block) string {
	size, next := 0, ""
	for _, b := range rest {
		if isSection(b) {
			next = b.Label + b.Text
			break
		}
		if b.Kind != document.Footnote {
			size += len(b.Text)
		}
	}
	sectionFollows := next != "" && !document.IsReferencesTitle(next)
	switch {
	case isFirst && (strings.EqualFold(next, abstractTitle) || sectionFollows && size < longestFront):
		return frontTitle
	case document.IsReferencesTitle(previous), !isFirst && sectionFollows && size < longestKeywords:
		return ""
	}
	return mainTitle
}

// withAbstractHeading finds by the record an abstract that has no heading, and ends one that runs on into the body.
func withAbstractHeading(p arxiv.Paper, blocks []document.Block) []document.Block {
	isAbstract := func(b document.Block) bool {
		return b.Kind == document.Paragraph && len(b.Text) > len(p.Abstract)/2 && share(b.Text, p.Abstract) >= isAbstractShare
	}
	front := slices.IndexFunc(blocks, isSection)
	if front < 0 {
		front = len(blocks)
	}
	if at := slices.IndexFunc(blocks[:front], isAbstract); at >= 0 {
		return slices.Concat(blocks[:at], []document.Block{heading(abstractTitle), blocks[at], heading("")}, blocks[at+1:])
	}
	if front == len(blocks) || !strings.EqualFold(strings.TrimRight(blocks[front].Text, ".:"), abstractTitle) {
		return blocks
	}
	size := 0
	for i := front + 1; i < len(blocks) && !isSection(blocks[i]) && blocks[i].Page > 0; i++ {
		size += len(blocks[i].Text)
		if size > len(p.Abstract)*3/4 && blocks[i].Kind == document.Paragraph {
			return slices.Insert(blocks, i+1, heading(""))
		}
	}
	return blocks
}
