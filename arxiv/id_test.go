package arxiv_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/papersift/papersift/arxiv"
)

func TestParseID(t *testing.T) {
	t.Parallel()
	for want, inputs := range map[string][]string{
		"1706.03762": {
			"1706.03762", " 1706.03762\n", "arXiv:1706.03762", "ARXIV: 1706.03762", "10.48550/arXiv.1706.03762", "/abs/1706.03762",
			"https://doi.org/10.48550/arXiv.1706.03762", "doi:10.48550/ARXIV.1706.03762", "https://doi.org/10.48550%2FarXiv.1706.03762",
			"arXiv:1706.03762 [cs.CL]", "[1706.03762]", "(arXiv:1706.03762).", "<https://arxiv.org/abs/1706.03762>",
			"http://export.arxiv.org/abs/1706.03762?context=cs", "www.arxiv.org/pdf/1706.03762.pdf", "https://huggingface.co/papers/1706.03762",
			"https://www.alphaxiv.org/overview/1706.03762", "oai:arXiv.org:1706.03762", "arXiv preprint arXiv:1706.03762", "１７０６.０３７６２",
		},
		"1706.03762v7":       {"arxiv:1706.03762v7", "arxiv.org/html/1706.03762v7#S3", "1706.03762V7", "https://arxiv.org/pdf/1706.03762v7/"},
		"0704.0001":          {"0704.0001"},
		"solv-int/9701001v1": {"solv-int/9701001v1", "https://arxiv.org/abs/solv-int/9701001v1"},
		"math/0309136":       {"math.GT/0309136", "arXiv:math.GT/0309136 [math.GT]"},
		"hep-ph/9608224":     {"hep-ph/9608224.", "HEP-PH/9608224", "10.48550/arXiv.hep-ph/9608224"},
	} {
		for _, input := range inputs {
			if id, err := arxiv.ParseID(input); err != nil || id.String() != want {
				t.Errorf("ParseID(%q) = %s, %v; want %s", input, id, err, want)
			}
		}
	}
}

func TestParseIDSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	for input, why := range map[string]string{
		"": "ids look like", "2401.XXXXX": "ids look like", "1706.03762,1810.04805": "ids look like",
		"https://doi.org/10.1109/TPAMI.2012.12345":   "ids look like",
		"https://notarxiv.example/abs/1706.03762":    "ids look like",
		"https://arxiv.org.x.example/abs/1706.03762": "ids look like",
		"1234.5678": "no month 34", "1706.00000": "start at 1", "1706.03762v0": "start at v1",
		"1706.3762": "five digits", "1207.07214": "four digits", "0612.1234": "April 2007",
		"hep-xx/9901001": "never an archive", "hep-th/0801001": "March 2007",
		strings.Repeat("1", 5000): "too long",
	} {
		_, err := arxiv.ParseID(input)
		wantError(t, err, arxiv.CodeBadID, why)
	}
}

func drawID(t *rapid.T) (arxiv.ID, time.Time) {
	month := time.Date(1991, time.Month(7+rapid.IntRange(0, 450).Draw(t, "months")), 1, 0, 0, 0, 0, time.UTC)
	id := arxiv.ID{Version: rapid.IntRange(0, 120).Draw(t, "version")}
	number := rapid.IntRange(1, 999).Draw(t, "number")
	switch yymm := month.Format("0601"); {
	case month.Year() >= 2015:
		id.Base = fmt.Sprintf("%s.%05d", yymm, number*97)
	case month.Format("200601") >= "200704":
		id.Base = fmt.Sprintf("%s.%04d", yymm, number*7)
	default:
		archive := rapid.SampledFrom([]string{"cs", "math", "hep-th", "solv-int", "adap-org", "astro-ph"}).Draw(t, "archive")
		id.Base = fmt.Sprintf("%s/%s%03d", archive, yymm, number)
	}
	return id, month
}

func TestAnyIDSurvivesAnyWrapping(t *testing.T) {
	t.Parallel()
	wrappers := []string{"%s", "arXiv:%s", "arXiv:%s [cs.LG]", "(%s),", "arxiv.org/abs/%s#x", "https://arxiv.org/pdf/%s.pdf", "hf.co/papers/%s"}
	rapid.Check(t, func(t *rapid.T) {
		id, month := drawID(t)
		text := fmt.Sprintf(rapid.SampledFrom(wrappers).Draw(t, "wrapper"), id)
		for input, want := range map[string]arxiv.ID{text: id, strings.ToUpper(text): id, id.AbsURL(): id, id.PDFURL(): id, id.DOI(): id.Latest()} {
			if got, err := arxiv.ParseID(input); err != nil || got != want || !got.Month().Equal(month) {
				t.Fatalf("ParseID(%q) = %s of %v, %v; want %s of %v", input, got, got.Month(), err, want, month)
			}
		}
	})
}

func TestWhateverParsesIsCanonical(t *testing.T) {
	t.Parallel()
	nearIDs := rapid.StringMatching(`(arXiv:|/abs/|%)?(cs/|math\.GT/)?[0129][0-9][01][0-9]\.?[0-9]{3,5}(v[0-9]{0,3})?.?`)
	rapid.Check(t, func(t *rapid.T) {
		id, err := arxiv.ParseID(rapid.OneOf(nearIDs, rapid.String()).Draw(t, "text"))
		if err != nil && codeOf(err) != arxiv.CodeBadID {
			t.Fatalf("error %v has code %q", err, codeOf(err))
		}
		if again, _ := arxiv.ParseID(id.String()); again != id {
			t.Fatalf("%s reads back as %s", id, again)
		}
	})
}
