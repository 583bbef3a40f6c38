package check

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/internal/verify/judge"
	"github.com/papersift/papersift/skill"
)

// The verdicts of an audit.
const (
	AuditSound     = "sound"
	AuditUnsound   = "unsound"
	AuditDoubted   = "doubted" // the references are sound, but a paper seems to say the opposite of the answer
	AuditUnchecked = "unchecked"
)

// auditDeadline leaves room for a few paced requests, and no more: the user is waiting.
// With the judging that follows, an audit takes 10 seconds at most.
const auditDeadline = 9 * time.Second

// How much of an answer is stored.
const (
	maxOpeningChars     = 160
	maxAnswerChars      = 100_000
	maxAuditedCitations = 200
)

// callsItWrong matches words about a citation, and not the like in a finding: "models cannot tell when they are wrong".
// It knows set phrases of English and Chinese; other wording costs the agent one needless correction.
var callsItWrong = lazyregexp.New(`(?i)\bno such\b|\bno (?:arxiv )?(?:paper|record|entry|match|result)|\bnon-?existent|\b(?:another|different) paper|` +
	`(?:not|n['’]t|unable to|failed to) (?:be |been |seem to |appear to |able to |actually |an? )*` +
	`(?:real|valid|exist|found|find|locate|verif|confirm|resolve|correspond|retriev|fetch|(?:appear |listed |available )?[oi]n arxiv|listed)|` +
	`(?:\b(?:id|identifier|citation|reference|paper|title|it|which)|[\dx][)\]*` + "`" + `]*) (?:is|was|seems|appears|came back|turned out)(?: to be| as| reported| likely| probably)* ` +
	`(?:missing|invalid|invented|fabricated|hallucinated|made up|incorrect|wrong|mistaken|unknown|an? (?:mistake|error))|` +
	`\b(?:missing|invalid|invented|fabricated|hallucinated|incorrect|wrong|mistaken|unknown) (?:arxiv )?(?:ids?|identifier|citation|reference)\b|` +
	`\b(?:I|we)(?: have|['’]ve)? (?:retract|withdr[ae]w|removed|dropped)|不存在|未找到|找不到|没有找到|无效|有误`)

// AuditResult is what an agent should look at again.
type AuditResult struct {
	Faults  []verify.Citation // to correct
	Opposed []verify.Citation // with a claim that the paper seems to oppose, which is only a doubt
}

// Audit verifies an agent's answer, and stores it for the user. An answer with no reference costs no
// request and is not stored; what cannot be checked in time is not held against it.
func (t Trail) Audit(ctx context.Context, answer string) (r AuditResult, err error) {
	deadline := time.Now().Add(auditDeadline)
	all := t.checks.config.VerifyAll
	d, err := cite.ReadText(ctx, "text", answer)
	if err != nil || len(d.References) == 0 && (!all || len(d.WithoutID) == 0) {
		return r, err
	}
	v, refuted, err := t.verify(ctx, d, all, deadline)
	if err != nil || len(v.Citations) == 0 {
		return r, err
	}
	c := t.checks.newCheck(Audited, t.name, t.model, words.Shorten(words.Clean(answer), maxOpeningChars))
	c.Summary = words.Shorten(words.Printable(answer), maxAnswerChars)
	c.Verdict = AuditSound
	c.Caveats = paper.List(v.Notes)
	for _, cited := range v.ProblemsFirst() {
		unfetched := slices.ContainsFunc(cited.Findings, func(f judge.Finding) bool { return f.Code == "unfetched" })
		disowned := refuted[unversioned(nameOf(cited))] && callsItWrong.MatchString(cited.Reference.Passage)
		unsound := cited.Status.Fails() || unfetched && cited.Status != judge.Unchecked
		if unsound && !disowned {
			r.Faults = append(r.Faults, cited)
		} else if slices.ContainsFunc(cited.Claims, IsOpposed) {
			r.Opposed = append(r.Opposed, cited)
		}
		e := Evidence{ID: cited.Handle(), Quote: cited.Cited.Text, Status: cited.Status, Findings: cited.Findings}
		if cited.Work != nil {
			e.Title = cited.Work.Title
		}
		if p := cited.Record; p != nil {
			e.Title = p.Title
			e.Abstract = p.Abstract
			e.Standing = p.Standing()
		}
		if len(c.Evidence) < maxAuditedCitations {
			c.Evidence = append(c.Evidence, e)
		}
	}
	switch {
	case len(r.Faults) > 0:
		c.Verdict = AuditUnsound
		t.Told(ctx, r.Faults) // so that the corrected answer may own up to them
	case len(r.Opposed) > 0:
		c.Verdict = AuditDoubted
	case v.Summary.Unchecked+v.Summary.Unlisted > 0:
		c.Verdict = AuditUnchecked
	}
	_, err = t.checks.save(ctx, c, func(*Check, skill.Trail) error { return nil })
	if fault.KindOf(err) == fault.Store {
		err = nil // the correction matters more than the record of it
	}
	return r, err
}

// IsOpposed reports whether the cited paper seems to say the opposite of a claim.
func IsOpposed(c verify.Claim) bool { return c.Stance == claim.Opposed }

// Verify judges the references in an agent's text, and also points out ids that the trail was never shown.
// With all it asks the other catalogs too. It ends in about the given time, with the rest unchecked.
func (t Trail) Verify(ctx context.Context, text string, all bool, within time.Duration) (verify.Result, error) {
	deadline := time.Now().Add(within)
	d, err := cite.ReadText(ctx, "text", text)
	if err != nil {
		return verify.Result{}, err
	}
	v, _, err := t.verify(ctx, d, all, deadline)
	return v, err
}

// Told records that some judged citations were shown.
func (t Trail) Told(ctx context.Context, citations []verify.Citation) {
	var shown []store.Shown
	for _, c := range citations {
		if c.Suggested != nil {
			shown = append(shown, store.Shown{ID: c.Suggested.ID.String()})
		}
		if c.Status.Fails() {
			shown = append(shown, missingIDs([]string{nameOf(c)})...)
		}
	}
	t.record(ctx, nil, shown)
}

// nameOf is what a trail remembers a wrong citation by.
func nameOf(c verify.Citation) string { return cmp.Or(c.ID, words.Shorten(words.Clean(c.Label()), 80)) }

func unversioned(text string) string {
	id, _ := arxiv.ParseID(text)
	return strings.ToLower(cmp.Or(id.Base, text))
}

// verify verifies a document, without the user's notes. It also returns the ids, unversioned, that a tool has called missing or wrong.
func (t Trail) verify(ctx context.Context, d cite.Document, all bool, deadline time.Time) (v verify.Result, refuted map[string]bool, err error) {
	o := verify.Options{All: all, OwnText: true, Within: max(time.Until(deadline), time.Nanosecond)}
	v, err = t.checks.verifier.VerifyWith(ctx, []cite.Document{d}, o)
	v.DropNotes()
	if err != nil || t.name == "" {
		return v, nil, err
	}
	earlier, err := t.checks.store.TrailIDs(ctx, t.name)
	shown, refuted := map[string]bool{}, map[string]bool{}
	for _, seen := range earlier {
		id, _ := arxiv.ParseID(seen.ID)
		if seen.Missing {
			refuted[unversioned(seen.ID)] = true
		} else {
			shown[id.Base] = true
		}
	}
	for i := range v.Citations {
		if c := &v.Citations[i]; c.ID != "" && c.Record != nil && !shown[c.Record.ID.Base] {
			c.Findings = append(c.Findings, judge.Finding{
				Code:    "unfetched",
				Level:   judge.Warning,
				Cited:   c.ID,
				Actual:  c.Record.Title,
				Message: "No search or fetch returned this id in this conversation; read it with arxiv_get before citing it.",
			})
		}
	}
	v.Recount()
	return v, refuted, err
}
