package verify

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

const (
	searchingTitles = "searching arXiv for titles"
	titleBatchBytes = 3500 // of the encoded query
	titlePageSize   = 200
	// Each request costs 3 s, so there is a limit on them. Titles on which no verdict
	// hangs, such as labels, only fill up the last request or make one more.
	maxTitleRequests = 20
	// A title of fewer words matches many papers, and could crowd the others out of a page.
	distinctiveWords = 5
)

// searchTitles looks for the papers that cited titles name.
func (r *run) searchTitles(ctx context.Context) error {
	var needed, optional, private []string
	for _, it := range r.items {
		switch title := it.verdict.WantsSearch; {
		case title.Text == "":
		case !r.sendsProse() && !isCitedTitle(title, it.ref):
			private = append(private, title.Text)
		case title.Chance >= cite.Likely:
			needed = append(needed, title.Text)
		default:
			optional = append(optional, title.Text)
		}
	}
	if err := r.findAll(ctx, private, false); err != nil {
		return err
	}
	for _, d := range r.documents {
		for _, ref := range d.WithoutID {
			if !r.All && ref.SaysArxiv && judge.TitleToFind(ref) != "" {
				optional = append(optional, judge.TitleToFind(ref))
			}
		}
	}
	if err := r.findTitles(ctx, needed, optional); err != nil {
		return err
	}
	return r.judgeEach(slices.DeleteFunc(slices.Clone(r.items), func(it *item) bool { return it.verdict.WantsSearch.Text == "" }))
}

// isCitedTitle reports whether the words are given as a reference's title, and are not the writer's own words beside an id.
func isCitedTitle(title cite.Title, ref *cite.Reference) bool {
	return ref.IsRecord || title.Chance >= cite.Likely && (ref.Listed || ref.AuthorsSure) || title.Chance >= cite.Sure && !mayBeName(title.Text)
}

// mayBeName reports a few words with none of the grammar of a title, which may name the writer's unpublished work.
func mayBeName(text string) bool {
	all := words.Split(text)
	return len(strings.Fields(text)) <= distinctiveWords && !strings.Contains(text, ":") && !slices.ContainsFunc(all, words.IsFunction)
}

func (r *run) findTitles(ctx context.Context, needed, optional []string) error {
	length := func(title string) int { return min(strings.Count(title, " ")+1, distinctiveWords) }
	slices.SortStableFunc(needed, func(a, b string) int { return length(b) - length(a) })
	batches := titleBatches(needed)
	requests := min(len(batches)+1, maxTitleRequests)
	if len(batches) > requests {
		searched := words.Count(len(slices.Concat(batches[:requests]...)), "title")
		r.notes = append(r.notes, "Only the first "+searched+" were searched for on arXiv; correct those and run it again for the rest.")
	}
	return r.findBatches(ctx, titleBatches(slices.Concat(needed, optional)), requests)
}

// findAll searches for the titles in the library or, if online, on arXiv with no limit on requests.
func (r *run) findAll(ctx context.Context, titles []string, online bool) error {
	requests := 0
	if online {
		requests = len(titles)
	}
	return r.findBatches(ctx, titleBatches(titles), requests)
}

// findBatches asks arXiv about as many as there are requests, and the library about the rest.
func (r *run) findBatches(ctx context.Context, batches [][]string, requests int) error {
	for i, batch := range batches {
		if i >= requests || r.outage != nil || r.config.Offline {
			return r.findInLibrary(ctx, slices.Concat(batches[i:]...))
		}
		progress.Reached(ctx, searchingTitles, i, min(len(batches), requests))
		page, whole, err := r.search(ctx, anyTitle(batch), true)
		r.matchTitles(batch, page, whole)
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) findInLibrary(ctx context.Context, titles []string) error {
	for _, title := range titles {
		page, err := r.store.Search(ctx, arxiv.Request{Expr: longestWords(title), Sort: "submitted", Limit: titlePageSize})
		if err != nil && !arxiv.HasCode(err, arxiv.CodeBadQuery) {
			return err
		}
		r.matchTitles([]string{title}, page, false)
	}
	return nil
}

// longestWords finds a title in the library. A long phrase would cost more the larger
// that is, since the index must then go through every use of its common words.
func longestWords(title string) arxiv.Expr {
	phrase := titlePhrase(title)
	all := slices.DeleteFunc(strings.Fields(phrase.Value), func(word string) bool { return !slices.ContainsFunc(words.Split(word), isIndexed) })
	if len(all) < distinctiveWords {
		return phrase
	}
	slices.SortStableFunc(all, func(a, b string) int { return len(b) - len(a) })
	var terms []arxiv.Expr
	for _, word := range all[:distinctiveWords-1] {
		terms = append(terms, arxiv.Phrase("ti", word))
	}
	return arxiv.All(terms...)
}

func isIndexed(word string) bool { return !words.IsUnindexed(word) }

// search falls back on the library, which can suggest a paper but not rule one out.
func (r *run) search(ctx context.Context, query arxiv.Expr, online bool) (page arxiv.Page, whole bool, err error) {
	request := arxiv.Request{Expr: query, Sort: "relevance", Order: "descending", Limit: titlePageSize}
	if online {
		page, err = r.library.Fetch(ctx, request)
	}
	if arxiv.Unavailable(err) {
		r.outage = err
		online = false
	}
	if !online {
		page, err = r.store.Search(ctx, request)
	}
	if arxiv.HasCode(err, arxiv.CodeBadQuery) {
		return page, false, nil
	}
	return page, online && err == nil && page.Total == len(page.Papers), err
}

// matchTitles files the hits under the titles that they have. Only a whole
// answer from arXiv files a title as having none.
func (r *run) matchTitles(titles []string, page arxiv.Page, whole bool) {
	page.Papers = slices.DeleteFunc(slices.Clone(page.Papers), func(p arxiv.Paper) bool { return !p.ID.IsArxiv() }) // the user's own entry confirms nothing
	keys := make([]string, len(page.Papers))
	for i, p := range page.Papers {
		keys[i] = judge.TitleKey(p.Title)
	}
	for _, title := range titles {
		key := judge.TitleKey(title)
		if whole {
			r.titled[key] = nil
		}
		for i, p := range page.Papers {
			if strings.Contains(keys[i], key) && judge.HasTitle(p.Title, title) {
				r.titled[key] = append(r.titled[key], paper.WorkOf(&p))
			}
		}
	}
}

func titleBatches(titles []string) [][]string {
	var batches [][]string
	seen, room := map[string]bool{}, 0
	for _, title := range titles {
		key := judge.TitleKey(title)
		phrase := titlePhrase(title)
		if seen[key] || !slices.ContainsFunc(words.Split(phrase.Value), isIndexed) {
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
		if strings.ContainsFunc(word, mayBeMaths) {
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

func mayBeMaths(r rune) bool {
	const lastLatinLetter = 0x24f
	return r > lastLatinLetter && r != '’' || strings.ContainsRune(`\^_$&²³¹`, r)
}
