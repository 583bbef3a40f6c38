package judge

import (
	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/words"
)

// MayMean reports whether the cited authors fit a paper that has the cited title, since several papers may share one.
func MayMean(cited names.List, p arxiv.Paper) bool {
	authors := names.Compare(cited, p.Authors)
	if len(authors.Same)+len(authors.OtherGiven)+len(authors.Absent) == 0 { // a team, or no names were read
		return len(words.Split(p.Title)) >= distinctTitle
	}
	return len(authors.Same) > 0 && !authors.MostlyWrong()
}
