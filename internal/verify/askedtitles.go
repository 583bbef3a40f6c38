package verify

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/verify/judge"
)

// askedAge is how long arXiv's answer about one title stands.
const askedAge = 24 * time.Hour

// findOnce asks arXiv only about the titles that it has not lately answered. The cache of
// searches cannot see to that, since which titles share a request differs from run to run.
func (r *run) findOnce(ctx context.Context, titles []string) error {
	kind := "title " + r.config.APIURL
	asked, err := r.store.Answers(ctx, kind, titles)
	if err != nil {
		return err
	}
	for title, ids := range asked {
		if err := r.recall(ctx, title, strings.Fields(ids)); err != nil {
			return err
		}
	}
	titles = slices.DeleteFunc(titles, func(title string) bool {
		_, isAnswered := asked[title]
		return isAnswered
	})
	err = r.findAll(ctx, titles, true)
	if err != nil || len(titles) == 0 || r.outage != nil || r.config.Offline {
		return err
	}
	var answers []store.Answer
	for _, title := range titles {
		var ids []string
		for _, w := range r.titled[judge.TitleKey(title)] {
			ids = append(ids, w.Arxiv.ID.Base)
		}
		answers = append(answers, store.Answer{Question: title, Text: strings.Join(ids, " "), Age: askedAge})
	}
	_ = r.store.SaveAnswers(ctx, kind, answers) // or they are asked for again
	return nil
}

// recall files under a title the library's records of the papers that arXiv gave for it.
func (r *run) recall(ctx context.Context, title string, ids []string) error {
	records, err := r.store.Records(ctx, ids)
	var works []paper.Work
	for _, id := range ids {
		if record, found := records[id]; found {
			works = append(works, paper.WorkOf(&record.Paper))
		}
	}
	if len(works) > 0 {
		r.titled[judge.TitleKey(title)] = works
	}
	return err
}
