package report

import (
	"net/url"
	"path/filepath"
	"strings"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/internal/verify/judge"
)

type object = map[string]any

// sarifRules has what GitHub's code scanning requires of each rule.
var sarifRules = []struct{ id, short, full, help string }{
	{"not_found", "arXiv has no paper with the cited id",
		"arXiv gave a complete answer, and it lacked this id.", "Look the paper up by its title, or remove the citation."},
	{"invalid", "The cited id cannot be an arXiv id",
		"The id has a month, a length or an archive that arXiv has never used.", "Check the id for a slip, or look the paper up by its title."},
	{"unchecked", "The citation could not be checked",
		"arXiv gave no reliable answer, so the citation may be right or wrong.", "Run the check again later."},
	{"unread", "The file could not be read",
		"None of the citations in this file were checked.", "Mend what the message names, or save the file as text."},
	{"title", "The cited title is not the paper's",
		"The title in the citation differs from that of every version of the paper with this id.", "Decide which paper was meant, and correct the id or the title."},
	{"authors", "The cited authors are not the paper's",
		"The names in the citation differ from those in arXiv's record.", "Take the authors from the record."},
	{"version", "The paper has no such version",
		"The paper exists, but the cited version is later than its latest.", "Cite a version that exists, or none."},
	{"quote", "A quotation was not found in the paper",
		"The quoted words are absent from the abstract. The message says whether the body was read.", "Find the words in the paper, or drop the quotation marks."},
	{"year", "The cited year is before the first version, or in the future",
		"The paper was not on arXiv in the cited year.", "Take the year from the record, or from the published version."},
	{"venue", "The record does not bear out the cited venue",
		"The record names another venue, or none. Authors do not always update it.", "Confirm the venue with its publisher."},
	{"withdrawn", "The paper appears to be withdrawn",
		"The latest version's comment or abstract reads as a withdrawal notice.", "Read the notice before relying on the paper."},
	{"unrelated", "The text has nothing in common with the paper",
		"No title is cited, and the citing text seems to be about something else.", "Check that the id is the one that was meant."},
	{"name", "The method that the text names is another paper's",
		"The cited paper does not mention the name, and another paper introduces it.", "Cite the paper that introduces the method, or correct the name."},
	{"figure", "The paper gives another number",
		"The cited paper has a different number for what seems to be the same thing.", "Compare the two sentences, and take the number from the paper."},
	{"opposed", "The paper seems to say the opposite",
		"A model, the local judge or a reviewer, takes a sentence of the cited paper to contradict the claim. It may be mistaken.", "Read the two sentences, and correct the claim or the citation."},
	{"key", "A key or a number has no entry",
		"The text cites something that its bibliography lacks.", "Add the entry, or correct the key."},
	{"link", "A link shows one id and leads to another",
		"The text and the target of a link name different papers.", "Make the two agree."},
	{"retitled", "The cited title is an earlier version's",
		"The paper had this title once, and has another now.", "Use the present title, or cite that version."},
	{"superseded", "A later version exists",
		"The citation names a version that is not the latest.", "See whether the later version changes what is cited."},
	{"unlisted", "No catalog has the work",
		"Every catalog answered, and none has it. Many real works are in none of them.", "Look for the work yourself."},
	{"doi", "The DOI is not the work's",
		"The DOI is not registered, or is that of another work.", "Take the DOI from the publisher's page."},
	{"retracted", "The work has been retracted",
		"Crossref has a retraction notice for it.", "Read the notice before relying on the work."},
	{"published", "The preprint has since been published",
		"A catalog has the same paper at a venue.", "Consider citing the published version."},
}

// In a SARIF message brackets make a link and braces a placeholder, and viewers take < for HTML.
var sarifEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "<", `\<`, "{", "{{", "}", "}}")

func sarifMessage(text string) object { return object{"text": sarifEscapes.Replace(text)} }

// SARIF returns a SARIF 2.1.0 log, for code scanning. The run always counts as
// successful, or GitHub would show none of it; what was not checked is a result.
func SARIF(v verify.Result, version string, demo bool) any {
	var rules []object
	for _, rule := range sarifRules {
		rules = append(rules, object{
			"id":               rule.id,
			"shortDescription": object{"text": rule.short},
			"fullDescription":  object{"text": rule.full},
			"help":             object{"text": rule.help},
		})
	}
	results := []object{}
	for _, c := range v.Citations {
		results = append(results, sarifResults(c)...)
	}
	for _, key := range v.Dangling {
		results = append(results, sarifResult(key.Code, key.Level, key.Message, key.Places[0]))
	}
	for _, d := range v.Documents {
		if d.Unread {
			results = append(results, sarifResult(
				"unread",
				judge.Warning,
				strings.Join(d.Problems, " "),
				verify.Place{File: d.Name, Line: 1},
			))
		}
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "papersift", "version": version, "rules": rules}},
			"results":     results,
			"invocations": []object{{"executionSuccessful": true, "toolExecutionNotifications": sarifNotifications(v, demo)}},
			"properties":  object{"summary": v.Summary},
		}},
	}
}

func sarifResults(c verify.Citation) (results []object) {
	add := func(rule string, level judge.Level, text string, at verify.Place) {
		if c.Suggested != nil && (level == judge.Error || rule == "name") {
			text += " " + Suggestion(c)
		}
		result := sarifResult(rule, level, c.Handle()+": "+text, at)
		result["partialFingerprints"] = object{"citation/v1": c.Fingerprint()}
		results = append(results, result)
	}
	if c.Status == judge.Unchecked || c.Status == judge.Unlisted {
		add(string(c.Status), judge.Warning, c.Reason, c.Place)
	} else if c.Status.Fails() && c.Reason != "" {
		add(string(c.Status), judge.Error, c.Reason, c.Place)
	}
	for _, f := range c.Findings {
		add(f.Code, f.Level, Finding(f)+reasonOf(ReviewBehind(f, c.Claims)), c.PlaceOf(f))
	}
	return results
}

func sarifResult(rule string, level judge.Level, text string, at verify.Place) object {
	location := object{"artifactLocation": object{"uri": fileURI(at.File)}, "region": object{"startLine": at.Line}}
	return object{
		"ruleId":    rule,
		"level":     level,
		"message":   sarifMessage(text),
		"locations": []object{{"physicalLocation": location}},
	}
}

func sarifNotifications(v verify.Result, demo bool) (notifications []object) {
	add := func(level judge.Level, text string) {
		notifications = append(notifications, object{"level": level, "message": sarifMessage(text)})
	}
	if v.Summary.Unchecked+v.Summary.Unread > 0 {
		add(judge.Warning, v.Summary.String())
	} else {
		add(judge.Note, v.Summary.String())
	}
	if caution := Caution(v); caution != "" {
		add(judge.Note, caution)
	}
	for _, g := range v.InOrder() {
		for _, one := range g.Claims() {
			if one.Review != nil && one.Review.Stance() != claim.Opposed { // which is a result
				add(judge.Note, one.Where()+": “"+one.Text+"” "+reviewInFull(one.Review))
			}
		}
	}
	for _, note := range v.Notes {
		add(judge.Note, note)
	}
	if demo {
		add(judge.Note, config.DemoNotice)
	}
	return notifications
}

func fileURI(path string) string {
	if filepath.IsAbs(path) {
		return disk.FileURL(path)
	}
	return (&url.URL{Path: filepath.ToSlash(path)}).String()
}
