package standin

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
)

const (
	mosses = "2001.90001v2"
	draft  = "2001.90001v1"
	ferns  = "2102.90002v1"
	lichen = "math-ph/0203901v1"
)

func TestMatching(t *testing.T) {
	t.Parallel()
	s := New(fixtures())
	for query, want := range map[string][]string{
		`lichen bog`:                   {lichen, mosses},
		`moss AND fern`:                {mosses, ferns},
		`moss AND the`:                 nil,
		`moss ANDNOT bog`:              {ferns},
		`moss ANDNOT fern ANDNOT bog`:  {mosses},
		`NOT moss`:                     {lichen},
		`liverworts`:                   nil,
		`ti:"moss of the northern"`:    {mosses},
		`ti:"moss northern"`:           nil,
		`ti:"bogs northern"`:           nil,
		`ti:""`:                        {lichen, mosses, ferns},
		`abs:self-seeding`:             {mosses},
		`abs:seeding-moss`:             {mosses, ferns},
		`abs:"darwin ferns"`:           {ferns},
		`abs:café`:                     {ferns},
		`abs:cafe`:                     nil,
		`abs:研究`:                       {ferns},
		`ti:$\alpha$`:                  {ferns},
		`ti:$\Alpha$`:                  nil,
		`ti:north*`:                    {mosses},
		`ti:l?chen`:                    {lichen},
		`ti:lichen?`:                   nil,
		`au:INES`:                      {mosses},
		`au:marlowes`:                  nil,
		`au:"Marlowe Tor"`:             {ferns},
		`au:"T Marlowe"`:               nil,
		`au:Marlowe,I`:                 {mosses},
		`cat:cs.LG`:                    {mosses, ferns},
		`cat:cs`:                       nil,
		`cat:stat.*`:                   {mosses},
		`cat:math*`:                    {lichen},
		`co:"fieldwork 2023"`:          {mosses},
		`jr:letters`:                   {mosses},
		`jr:letter`:                    nil,
		`rn:letters`:                   nil,
		`doi:"10.5555/Moss(1)"`:        {mosses},
		`doi:"10.5555/moss(1)"`:        nil,
		`id:2001.90001`:                {mosses},
		`id:2001.90001v1`:              {draft},
		`2102.90002`:                   {ferns},
		`2021`:                         {ferns},
		`submittedDate:[2002 TO 2020]`: {lichen, mosses},
		`submittedDate:[2020 TO 2002]`: nil,

		`lastUpdatedDate:[2023 TO 2023]`:               nil,
		`submittedDate:[202001100000 TO 202001101200]`: nil,
		`submittedDate:[202001101200 TO 202001101201]`: {mosses},
	} {
		got := ask(t, s, "sortBy=submittedDate&sortOrder=ascending&search_query="+url.QueryEscape(query))
		if got.ids() != strings.Join(want, " ") || got.Total != len(want) {
			t.Errorf("%s found %d: %q, want %q", query, got.Total, got.ids(), want)
		}
	}
}

func TestOrderAndIDLists(t *testing.T) {
	t.Parallel()
	s := New(fixtures())
	for parameters, want := range map[string][]string{
		"search_query=moss":                        {mosses, ferns},
		"search_query=fern":                        {ferns, mosses},
		"search_query=fern&sortOrder=ascending":    {mosses, ferns},
		"search_query=moss&sortBy=submittedDate":   {ferns, mosses},
		"search_query=fern&sortBy=lastUpdatedDate": {mosses, ferns},
		"search_query=moss&start=1":                {ferns},
		"search_query=moss&start=9990":             nil,

		"id_list=2001.90001,2102.90002":                      {ferns, mosses},
		"id_list=2001.90001v1,2001.90001v2,2001.90001":       {mosses, draft},
		"id_list=2001.90001v3,0000.0000,math-ph/0203901v1":   {lichen},
		"id_list=arXiv:2001.90001,MATH-PH/0203901":           nil,
		"id_list=+2001.90001,math-ph.MP/0203901":             nil,
		"id_list=2001.90001v1,2102.90002&search_query=draft": {draft},
	} {
		if got := ask(t, s, parameters).ids(); got != strings.Join(want, " ") {
			t.Errorf("%s gave %q, want %q", parameters, got, want)
		}
	}
}

func TestTenResultsByDefault(t *testing.T) {
	t.Parallel()
	papers := numbered(12)
	var ids []string
	for _, p := range papers {
		ids = append(ids, p.ID.Base)
	}
	for _, parameters := range []string{"search_query=peat", "id_list=" + strings.Join(ids, ",")} {
		if got := ask(t, New(papers), parameters); len(got.Entries) != 10 || got.Total != 12 {
			t.Errorf("%s gave %d entries of %d", parameters, len(got.Entries), got.Total)
		}
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	s := New(fixtures())
	for _, c := range []struct {
		parameters string
		status     int
		fragment   string
	}{
		{"", 400, "#either_search_query_or_id_list_must_be_given"},
		{"id_list=2001.90001,oak,elm", 400, "#incorrect_id_format_for_oak"},
		{"id_list=2001.90001,", 400, "#incorrect_id_format_for_"},
		{"id_list=0203901", 400, "#incorrect_id_format_for_0203901"},
		{"search_query=moss&start=x", 400, "#start_must_be_an_integer"},
		{"search_query=moss&max_results=-1", 400, "#max_results_must_be_non-negative"},
		{"search_query=moss&sortBy=date", 400, "#sortBy_must_be_in:_relevance,_lastUpdatedDate,_submittedDate"},
		{"search_query=moss&sortOrder=up", 400, "#sortOrder_must_be_in:_ascending,_descending"},
		{"search_query=moss+AND", 400, ""},
		{"search_query=moss&max_results=0", 500, ""},
		{"search_query=moss&start=9991", 500, ""},
		{"search_query=moss&start=9965&max_results=35", 500, ""},
		{"search_query=*oss", 500, ""},
		{"search_query=NOT+moss+fern", 500, ""},
		{"search_query=submittedDate:[20210230+TO+2022]", 500, ""},
	} {
		got := ask(t, s, c.parameters)
		if got.status != c.status || got.Total != 1 || got.ids() != "https://arxiv.org/api/errors"+c.fragment {
			t.Errorf("%s gave %+v", c.parameters, got)
		}
	}
}

func TestRequestLineLimit(t *testing.T) {
	t.Parallel()
	s := New(fixtures())
	const path = "/api/query?search_query=moss&pad="
	longest := path + strings.Repeat("x", 4094-len("GET "+path+" HTTP/1.1"))
	if w := get(s, longest); w.Code != http.StatusOK {
		t.Errorf("the longest line answered %d", w.Code)
	}
	if w := get(s, longest+"x"); w.Code != http.StatusBadRequest || w.Header().Get("Content-Type") != htmlType {
		t.Errorf("one byte more answered %d, %v", w.Code, w.Header())
	}
}

func TestFeedLayout(t *testing.T) {
	t.Parallel()
	s := New(fixtures())
	body := get(s, "/api/query?search_query=bog+oak+elm").Body.String()
	for _, want := range []string{
		`<title>arXiv Query: search_query=all:bog OR all:oak OR all:elm&amp;id_list=&amp;start=0&amp;max_results=10</title>`,
		"query?search_query=" + url.QueryEscape("all:bog OR (all:oak OR all:elm)"),
		`<opensearch:itemsPerPage>10</opensearch:itemsPerPage>`,
		`<updated>2023-05-01T09:00:00Z</updated>`,
		`<published>2020-01-10T12:00:30Z</published>`,
		`mosses &amp; ferns where pH &lt; 4.</summary>`,
		`<arxiv:primary_category term="cs.LG"/>`,
		`<name>Inés Marlowe</name>`,
		`<arxiv:doi>10.5555/b</arxiv:doi>`,
	} {
		if !strings.Contains(body, want) {
			t.Errorf("no %s in\n%s", want, body)
		}
	}

	_, sparse, _ := strings.Cut(get(s, "/api/query?id_list=math-ph/0203901").Body.String(), "<entry>")
	if !strings.Contains(sparse, "<published>2002-03-01T00:00:00Z</published>") {
		t.Errorf("published is not the month of the id in\n%s", sparse)
	}
	for _, absent := range []string{"<updated", "<summary", "<author", "<arxiv:comment", "<arxiv:journal_ref", "<arxiv:doi"} {
		if strings.Contains(sparse, absent) {
			t.Errorf("%s in\n%s", absent, sparse)
		}
	}
}

func TestAddAfterSearching(t *testing.T) {
	t.Parallel()
	s := New(fixtures())
	ask(t, s, "search_query=fern")
	next := fixtures()[2]
	next.ID.Version, next.Title, next.Abstract = 2, "Horsetails", ""
	s.Add(next)
	if got := ask(t, s, "search_query=horsetail").ids(); got != "2102.90002v2" {
		t.Errorf("the new title found %q", got)
	}
	if got := ask(t, s, "search_query=fern").ids(); got != mosses {
		t.Errorf("the old title found %q", got)
	}
}

func TestPhrasesAmongManyPapers(t *testing.T) {
	t.Parallel()
	papers := numbered(9000)
	papers[10].Title, papers[8990].Title = "Peat Cores", "Peat Core"
	got := ask(t, New(papers), "search_query="+url.QueryEscape(`ti:"peat cores"`)).ids()
	if want := "2201.98991v1 2201.90011v1"; got != want {
		t.Errorf("found %q, want %q", got, want)
	}
}
