package check

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/rank"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/skill"
)

// opinionTime is how long a report waits for the local models.
const opinionTime = 15 * time.Second

// A sentence is on a claim's subject above the one cosine, and off it below the other; in between, words decide.
// In the tuning half of BenchmarkReports, no sentence on another subject is above, and no honest one below.
const (
	closeAbove = 0.70
	farBelow   = 0.64
)

// Opinions asks the models about each quotation's whole sentence. What they cannot read or do not reach
// gets no opinion, and goes by words; the notes say so if that is for a fault or for lack of time.
func Opinions(ctx context.Context, models claim.Models, claimed string, quotations []skill.Quotation) (opinions map[string]skill.Opinion, notes []string) {
	ctx, cancel := context.WithTimeout(ctx, opinionTime)
	defer cancel()
	claimed = tex.ToUnicode(claimed)
	var sentences []string
	for _, q := range quotations {
		if q.IsEnglishProse(claimed) && !slices.Contains(sentences, q.Sentence) {
			sentences = append(sentences, q.Sentence)
		}
	}
	note := func(what string, err error) {
		if err != nil && ctx.Err() != nil {
			notes = append(notes, "The local models ran out of time, so not every quotation's "+what+" was checked by meaning.")
		} else if err != nil {
			notes = append(notes, fmt.Sprintf("Not every quotation's %s was checked by meaning: %v.", what, err))
		}
	}
	all := make([]skill.Opinion, len(sentences))
	fused, err := rank.Fusion{Encoder: models.Encoder, Query: claimed, Texts: sentences}.Run(ctx, model.Unlimited)
	note("subject", err)
	for i, cosine := range fused.Closeness {
		all[i].Close, all[i].Far = cosine > closeAbove, cosine < farBelow
	}
	judges := fault.OnEveryCore()
	for i, sentence := range sentences {
		if !all[i].Far {
			judges.Go(fault.Recovering(func() error {
				o, err := models.Compare(ctx, claimed, sentence)
				all[i].Stance = map[string]string{claim.Supported: skill.Supports, claim.Opposed: skill.Contradicts}[o.Stance]
				return err
			}))
		}
	}
	note("stance", judges.Wait())
	opinions = map[string]skill.Opinion{}
	for i, sentence := range sentences {
		opinions[sentence] = all[i]
	}
	return opinions, notes
}

// opinionsOn asks the models about a report's quotations. It runs before the check's transaction, so that no writer
// waits for a model. The judge has no say in a person's check.
func (cs *Checks) opinionsOn(ctx context.Context, c Check, report skill.Report) (map[string]skill.Opinion, []string, error) {
	models := cs.models
	if c.Kind == ByHuman {
		models.Judge = nil
	}
	if !models.Encoder.Present() && !models.Judge.Present() {
		return nil, nil, nil
	}
	trail, err := cs.store.Trail(ctx, c.Session)
	if err != nil {
		return nil, nil, err
	}
	opinions, notes := Opinions(ctx, models, report.Claim, skill.Apply(trail, report).Quotations)
	return opinions, notes, ctx.Err()
}
