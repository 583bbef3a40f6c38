package core

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/cite"
	"github.com/papersift/papersift/internal/judge"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/tex"
	"github.com/papersift/papersift/internal/words"
)

const (
	titleBatchBytes = 3500 // of the encoded query
	titlePageSize   = 200
	// Each request costs 3 s, so there is a limit on them; titles that accuse
	// nobody yet, such as labels, only fill up the last request or make one more.
	maxTitleRequests = 20
)

// searchTitles returns the round that looks for the papers that cited titles name.
func (v *verifier) searchTitles(documents []cite.Document) func(context.Context) error {
	return func(ctx context.Context) error {
		var needed, optional []string
		for _, q := range v.inquiries {
			if title := q.verdict.WantsSearch; title.Certainty > cite.Doubtful {
				needed = append(needed, title.Text)
			} else if title.Text != "" {
				optional = append(optional, title.Text)
			}
		}
		for _, d := range documents {
			for _, ref := range d.WithoutID {
				if ref.SaysArxiv && len(ref.Titles) > 0 {
					optional = append(optional, ref.Titles[0].Text)
				}
			}
		}
		if err := v.findTitles(ctx, needed, optional); err != nil {
			return err
		}
		for _, q := range v.inquiries {
			if q.verdict.WantsSearch.Text != "" {
				v.judge(q)
			}
		}
		return nil
	}
}

func (v *verifier) findTitles(ctx context.Context, needed, optional []string) error {
	// A short title matches many papers, and could crowd the others out of a page.
	slices.SortStableFunc(needed, func(a, b string) int { return min(strings.Count(b, " "), 4) - min(strings.Count(a, " "), 4) })
	batches := titleBatches(needed)
	most := min(len(batches)+1, maxTitleRequests)
	if len(batches) > most {
		v.notes = append(v.notes, fmt.Sprintf("Only the first %s were searched for on arXiv; mend those and run it again for the rest.",
			words.Count(len(slices.Concat(batches[:most]...)), "title")))
	}
	batches = titleBatches(slices.Concat(needed, optional))
	online := onlineSearch{service: v.Service}
	for i, batch := range batches {
		request := arxiv.Request{Expr: anyTitle(batch), Sort: "relevance", Order: "descending", Limit: titlePageSize}
		var page arxiv.Page
		var err error
		asked := i < most && v.outage == nil && !v.config.Offline
		if asked {
			progress.Reached(ctx, "searching for titles", i, min(len(batches), most))
			if page, err = online.fetch(ctx, request); arxiv.Unavailable(err) {
				v.outage, asked = err, false
			}
		}
		if !asked {
			page, err = v.store.Search(ctx, request)
		}
		if code, _ := Classify(err); err != nil && code != string(arxiv.CodeBadQuery) {
			return err
		}
		v.matchTitles(batch, page, asked && err == nil && page.Total == len(page.Papers))
	}
	return nil
}

// matchTitles files the hits under the titles that they have. Only a whole
// answer from arXiv files a title as having none.
func (v *verifier) matchTitles(titles []string, page arxiv.Page, whole bool) {
	keys := make([]string, len(page.Papers))
	for i, p := range page.Papers {
		keys[i] = judge.TitleKey(p.Title)
	}
	for _, title := range titles {
		key := judge.TitleKey(title)
		if whole {
			v.titled[key] = nil
		}
		for i, p := range page.Papers {
			if strings.Contains(keys[i], key) && judge.HasTitle(p, title) {
				v.titled[key] = append(v.titled[key], p)
			}
		}
	}
}

func titleBatches(titles []string) [][]string {
	var batches [][]string
	seen, room := map[string]bool{}, 0
	for _, title := range titles {
		key, phrase := judge.TitleKey(title), titlePhrase(title)
		if seen[key] || !slices.ContainsFunc(words.Split(phrase.Value), func(w string) bool { return !words.IsUnindexed(w) }) {
			continue
		}
		seen[key] = true
		size := len(url.QueryEscape("(" + phrase.String() + " OR )"))
		if size > room {
			batches, room = append(batches, nil), titleBatchBytes
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], title)
		room -= size
	}
	return batches
}

func anyTitle(titles []string) arxiv.Expr {
	phrases := make([]arxiv.Expr, len(titles))
	for i, title := range titles {
		phrases[i] = titlePhrase(title)
	}
	return arxiv.Any(phrases...)
}

// titlePhrase is a title's longest run of plain words, since arXiv indexes
// maths as it was typed and a citation seldom types it the same way.
func titlePhrase(title string) arxiv.Expr {
	runs := []string{""}
	for word := range strings.FieldsSeq(words.Shorten(tex.Plain(title), 200)) {
		if strings.ContainsFunc(word, func(r rune) bool { return r > 0x24f && r != '’' || strings.ContainsRune(`\^_$&²³¹`, r) }) {
			runs = append(runs, "")
		} else {
			runs[len(runs)-1] += strings.ReplaceAll(word, "’", "'") + " "
		}
	}
	longest := slices.MaxFunc(runs, func(a, b string) int { return len(a) - len(b) })
	if longest == "" {
		longest = words.Shorten(title, 60)
	}
	return arxiv.Phrase("ti", longest)
}
