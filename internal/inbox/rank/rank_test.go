package rank

import (
	"slices"
	"testing"

	"github.com/papersift/papersift/arxiv"
)

func titled(titles ...string) (papers []arxiv.Paper) {
	for _, title := range titles {
		papers = append(papers, arxiv.Paper{Title: title})
	}
	return papers
}

func TestLikenessRaisesAndLowersAndIsExplained(t *testing.T) {
	scores := Papers(titled("The kettle of 2024", "The moss", "The lidar", ""),
		titled("The kettles of 2024", "Copper kettles", "Kettles whistle"), titled("The lidar maps"))
	if like := scores[0]; like.Value <= 0 || !slices.Equal(like.For, []string{"kettle"}) || like.Against != nil {
		t.Errorf("like the kept: %+v", like)
	}
	if unlike := scores[2]; unlike.Value >= 0 || !slices.Equal(unlike.Against, []string{"lidar"}) || unlike.For != nil {
		t.Errorf("like the dismissed: %+v", unlike)
	}
	for _, neutral := range []Score{scores[1], scores[3]} {
		if neutral.Value != 0 || len(neutral.For)+len(neutral.Against) > 0 {
			t.Errorf("like neither: %+v", neutral)
		}
	}
}

func TestReasonsAreThePapersOwnWords(t *testing.T) {
	scores := Papers(titled("Diffusion"), titled("Diffuse light", "Diffused light", "Moss"), nil)
	if !slices.Equal(scores[0].For, []string{"diffusion"}) {
		t.Errorf("got %q", scores[0].For)
	}
}
