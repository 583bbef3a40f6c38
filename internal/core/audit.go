package core

import (
	"context"
	"slices"
	"time"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/judge"
	"github.com/papersift/papersift/internal/lazyregexp"
	"github.com/papersift/papersift/internal/words"
	"github.com/papersift/papersift/skill"
)

// The verdicts of an audit.
const (
	AuditSound     = "sound"
	AuditUnsound   = "unsound"
	AuditUnchecked = "unchecked"
)

// auditDeadline leaves room for a few paced requests, and no more: the user is waiting.
const auditDeadline = 10 * time.Second

// callsItWrong matches words about a citation, and not the like in a finding: "models cannot tell when they are wrong".
var callsItWrong = lazyregexp.New(`(?i)\bno such\b|\bno (?:arxiv )?(?:paper|record|entry|match|result)|\bnon-?existent|\b(?:another|different) paper|` +
	`(?:not|n['’]t|unable to|failed to) (?:be |been |seem to |appear to |able to |actually |an? )*` +
	`(?:real|valid|exist|found|find|locate|verif|confirm|resolve|correspond|retriev|fetch|(?:appear |listed |available )?[oi]n arxiv|listed)|` +
	`(?:\b(?:id|identifier|citation|reference|paper|title|it|which)|[\dx][)\]*` + "`" + `]*) (?:is|was|seems|appears|came back|turned out)(?: to be| as| reported| likely| probably)* ` +
	`(?:missing|invalid|invented|fabricated|hallucinated|made up|incorrect|wrong|mistaken|unknown|an? (?:mistake|error))|` +
	`\b(?:missing|invalid|invented|fabricated|hallucinated|incorrect|wrong|mistaken|unknown) (?:arxiv )?(?:ids?|identifier|citation|reference)\b|` +
	`\b(?:I|we)(?: have|['’]ve)? (?:retract|withdr[ae]w|removed|dropped)|不存在|未找到|找不到|没有找到|无效|有误`)

// Audit verifies an agent's answer, stores it for the user, and returns the
// citations that the agent should correct. An answer with no arXiv id costs no
// request and is not stored; one that cannot be checked in time stands.
func (t Trail) Audit(ctx context.Context, answer string) (faults []Citation, err error) {
	d, err := readText(ctx, answer)
	if err != nil || len(d.References) == 0 {
		return nil, err
	}
	limited, cancel := context.WithTimeout(ctx, auditDeadline)
	defer cancel()
	// At the deadline the look-ups end as an outage would, so what they found still counts.
	v, refuted, err := t.verify(withRequestContext(ctx, limited), d)
	if err != nil || len(v.Citations) == 0 {
		return nil, err
	}
	c := t.service.newCheck(Audited, t.name, t.model, words.Shorten(words.Clean(answer), 160))
	c.Summary, c.Verdict, c.Caveats = words.Shorten(words.Printable(answer), 5*maxNoteChars), AuditSound, v.Notes
	for _, cited := range v.ProblemsFirst() {
		unfetched := slices.ContainsFunc(cited.Findings, func(f judge.Finding) bool { return f.Code == "unfetched" })
		disowned := refuted[unversioned(cited.ID)] && callsItWrong.MatchString(cited.Cited.Text)
		if (cited.Status.Fails() || unfetched && cited.Status != judge.Unchecked) && !disowned {
			faults = append(faults, cited)
		}
		e := Evidence{ID: cited.ID, Quote: cited.Cited.Text, Status: cited.Status, Findings: cited.Findings}
		if p := cited.Record; p != nil {
			e.Title, e.Abstract, e.Standing = p.Title, p.Abstract, p.Standing()
		}
		if len(c.Evidence) < 4*maxEvidence {
			c.Evidence = append(c.Evidence, e)
		}
	}
	if len(faults) > 0 {
		c.Verdict = AuditUnsound
		t.record(ctx, nil, toldOf(faults)) // so that the corrected answer may own up to them
	} else if v.Summary.Unchecked > 0 {
		c.Verdict = AuditUnchecked
	}
	_, err = t.service.store.SaveCheck(ctx, c, func(*Check, skill.Trail) error { return nil })
	if fault.KindOf(err) == fault.Store {
		err = nil // the correction matters more than the record of it
	}
	return faults, err
}
