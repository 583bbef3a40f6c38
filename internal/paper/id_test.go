package paper_test

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
)

func TestParseID(t *testing.T) {
	for text, want := range map[string]string{
		"arXiv:1706.03762v2":                                                               "1706.03762v2",
		"https://doi.org/10.48550/arXiv.1706.03762":                                        "1706.03762",
		"10.1109/CVPR.2016.90":                                                             "doi:10.1109/cvpr.2016.90",
		"DOI: 10.1109/CVPR.2016.90.":                                                       "doi:10.1109/cvpr.2016.90",
		"https://dx.doi.org/10.1016%2FS0140-6736(97)11096-0?via=x":                         "doi:10.1016/s0140-6736(97)11096-0",
		"https://dl.acm.org/doi/pdf/10.1145/3442188.3445922?download=true":                 "doi:10.1145/3442188.3445922",
		"https://link.springer.com/content/pdf/10.1007/s11263-015-0816-y.pdf":              "doi:10.1007/s11263-015-0816-y",
		"https://journals.plos.org/plosone/article?id=10.1371/journal.pone.0130140&type=x": "doi:10.1371/journal.pone.0130140",
		"https://www.frontiersin.org/articles/10.3389/fnins.2019.00095/full":               "doi:10.3389/fnins.2019.00095",
		"https://www.biorxiv.org/content/10.1101/2020.03.07.982272v2.full.pdf":             "doi:10.1101/2020.03.07.982272",
		"https://www.nature.com/articles/nature14539":                                      "doi:10.1038/nature14539",
		"https://aclanthology.org/N19-1423/":                                               "doi:10.18653/v1/n19-1423",
		"aclanthology.org/2020.acl-main.463.pdf":                                           "doi:10.18653/v1/2020.acl-main.463",
		"ref:DBLP:conf/nips/Vaswani17":                                                     "ref:DBLP:conf/nips/Vaswani17",
		"https://openreview.net/forum?id=abc":                                              "cannot be resolved",
		"https://scirate.com/arxiv/1706.03762v2?from=feed":                                 "1706.03762v2",
		"https://example.org/reports/2024.13001":                                           "cannot be resolved",
		"doi:banana":                                                                       "is not a DOI",
		"1706.0376":                                                                        "is not an arXiv id",
	} {
		id, err := paper.ParseID(text)
		if err == nil && id.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %s, %v; want %s", text, id, err, want)
		}
		if made := id.AbsURL() + id.PDFURL() + id.DOI(); !id.IsArxiv() && (strings.Contains(strings.ToLower(made), "arxiv") || !id.Month().IsZero()) {
			t.Errorf("%s gives %s, of %v", id, made, id.Month())
		}
	}
}

func TestAnEntryKeepsOtherScripts(t *testing.T) {
	d := paper.NewEntry(paper.Details{Title: "Теория & 理论", Authors: []names.Author{{Family: "Зетизу", Given: "Зоде"}}}).Details()
	if got := d.Title + "|" + d.Authors[0].String(); got != "Теория & 理论|Зоде Зетизу" {
		t.Errorf("got %s", got)
	}
}
