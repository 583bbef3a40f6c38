package standin

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
)

const listArxiv = "verb=ListRecords&metadataPrefix=arXivRaw"

type oaiPage struct {
	Identifiers []string `xml:"ListRecords>record>header>identifier"`
	Token       string   `xml:"ListRecords>resumptionToken"`
	Error       struct {
		Code string `xml:"code,attr"`
	} `xml:"error"`
}

func harvest(t *testing.T, s *Server, parameters string) oaiPage {
	t.Helper()
	w := get(s, "/oai?"+parameters)
	if w.Code != http.StatusOK {
		t.Errorf("%s answered %d", parameters, w.Code)
	}
	return decode[oaiPage](t, w)
}

func TestOAISelection(t *testing.T) {
	t.Parallel()
	s := New(fixtures())
	for parameters, want := range map[string]string{
		listArxiv:                                "2001.90001 2102.90002 math-ph/0203901",
		listArxiv + "&set=cs":                    "2001.90001 2102.90002",
		listArxiv + "&set=cs:cs:CL":              "2102.90002",
		listArxiv + "&set=physics:math-ph":       "math-ph/0203901",
		listArxiv + "&from=2023-05-01":           "2001.90001",
		listArxiv + "&from=2021-02-03":           "2001.90001 2102.90002",
		listArxiv + "&set=math":                  "noRecordsMatch",
		listArxiv + "&set=cs.LG":                 "badArgument",
		listArxiv + "&from=2021-02-03T00:00:00Z": "badArgument",
		listArxiv + "&from=2005-09-15":           "badArgument",
		listArxiv + "&from=2999-01-01":           "badArgument",
		listArxiv + "&set=cs:cs:XX":              "badArgument",
		listArxiv + "&resumptionToken=x":         "badArgument",
		"verb=ListRecords":                       "cannotDisseminateFormat",
		"verb=ListRecords&metadataPrefix=marc":   "cannotDisseminateFormat",
		"verb=ListRecords&resumptionToken=x":     "badResumptionToken",
		"verb=Search":                            "badVerb",
	} {
		page := harvest(t, s, parameters)
		if got := strings.ReplaceAll(strings.Join(page.Identifiers, " "), oaiPrefix, "") + page.Error.Code; got != want {
			t.Errorf("%s gave %q, want %q", parameters, got, want)
		}
	}
}

func TestOAIPaging(t *testing.T) {
	t.Parallel()
	s := New(append(numbered(5), fixtures()[3]))
	s.SetOAIPageSize(2)
	s.SetClock(clockAt("2026-03-10 23:59:59"))
	resume := func(p oaiPage) oaiPage {
		return harvest(t, s, "verb=ListRecords&resumptionToken="+url.QueryEscape(p.Token))
	}
	first := harvest(t, s, listArxiv+"&set=cs")
	second := resume(first)
	last := resume(second)
	got := slices.Compact(slices.Concat(first.Identifiers, second.Identifiers, last.Identifiers))
	if len(got) != 5 || last.Token != "" {
		t.Errorf("listed %v, ending with the token %q", got, last.Token)
	}
	s.SetClock(clockAt("2026-03-11 00:00:00"))
	if code := resume(first).Error.Code; code != "badResumptionToken" {
		t.Errorf("yesterday's token gave %q", code)
	}
}

func TestOAIRecord(t *testing.T) {
	t.Parallel()
	s := New(fixtures())
	withdrawn := fixtures()[0]
	withdrawn.ID.Version, withdrawn.Updated, withdrawn.Comment = 3, at("2024-06-03 07:00:00"), "Withdrawn: miscounted"
	s.Announce(at("2024-06-05 00:00:00"), withdrawn)
	body := get(s, "/oai?"+listArxiv+"&set=stat").Body.String()
	for _, want := range []string{
		"<datestamp>2024-06-05</datestamp>", "<setSpec>stat:stat:ML</setSpec>", "<doi>10.5555/Moss(1) 10.5555/b</doi>",
		"<date>Fri, 10 Jan 2020 12:00:30 GMT</date>", "<date>Mon, 01 May 2023 09:00:00 GMT</date>", `<version version="v3">`,
		`<authors>In\&#39;es Marlowe, Tor van Lund</authors>`, "<categories>cs.LG stat.ML</categories>",
	} {
		if strings.Count(body, want) != 1 {
			t.Errorf("%s is not once in\n%s", want, body)
		}
	}
}
