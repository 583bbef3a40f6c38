package check

import (
	"context"
	"slices"
	"time"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/lazyregexp"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/judge"
	"github.com/papersift/papersift/skill"
)

// The verdicts of an audit.
const (
	AuditSound     = "sound"
	AuditUnsound   = "unsound"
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
var callsItWrong = lazyregexp.New(`(?i)\bno such\b|\bno (?:arxiv )?(?:paper|record|entry|match|result)|\bnon-?existent|\b(?:another|different) paper|` +
	`(?:not|n['’]t|unable to|failed to) (?:be |been |seem to |appear to |able to |actually |an? )*` +
	`(?:real|valid|exist|found|find|locate|verif|confirm|resolve|correspond|retriev|fetch|(?:appear |listed |available )?[oi]n arxiv|listed)|` +
	`(?:\b(?:id|identifier|citation|reference|paper|title|it|which)|[\dx][)\]*` + "`" + `]*) (?:is|was|seems|appears|came back|turned out)(?: to be| as| reported| likely| probably)* ` +
	`(?:missing|invalid|invented|fabricated|hallucinated|made up|incorrect|wrong|mistaken|unknown|an? (?:mistake|error))|` +
	`\b(?:missing|invalid|invented|fabricated|hallucinated|incorrect|wrong|mistaken|unknown) (?:arxiv )?(?:ids?|identifier|citation|reference)\b|` +
	`\b(?:I|we)(?: have|['’]ve)? (?:retract|withdr[ae]w|removed|dropped)|不存在|未找到|找不到|没有找到|无效|有误`)

// Audit verifies an agent's answer, stores it for the user, and returns the
// citations that the agent should correct. An answer with no reference costs no
// request and is not stored; what cannot be checked in time is not held against it.
func (t Trail) Audit(ctx context.Context, answer string) (faults []verify.Citation, err error) {
	deadline := time.Now().Add(auditDeadline)
	all := t.checks.config.VerifyAll
	d, err := readText(ctx, answer)
	if err != nil || len(d.References) == 0 && (!all || len(d.WithoutID) == 0) {
		return nil, err
	}
	v, refuted, err := t.verify(ctx, d, all, deadline)
	if err != nil || len(v.Citations) == 0 {
		return nil, err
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
			faults = append(faults, cited)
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
	if len(faults) > 0 {
		c.Verdict = AuditUnsound
		t.Told(ctx, faults) // so that the corrected answer may own up to them
	} else if v.Summary.Unchecked+v.Summary.Unlisted > 0 {
		c.Verdict = AuditUnchecked
	}
	_, err = t.checks.save(ctx, c, func(*Check, skill.Trail) error { return nil })
	if fault.KindOf(err) == fault.Store {
		err = nil // the correction matters more than the record of it
	}
	return faults, err
}
