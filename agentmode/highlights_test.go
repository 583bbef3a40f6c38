package agentmode

import (
	"fmt"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/expect"
)

func TestAPapersHighlightsAreCutToFitAPage(t *testing.T) {
	t.Parallel()
	var all []paper.Highlight
	for i := range 200 {
		all = append(all, paper.Highlight{Text: fmt.Sprint(i, strings.Repeat(" tea", 500)), Note: strings.Repeat("語", 5000)})
	}
	some := new(page).boundedHighlights(all)
	expect.Equal(t, "some fit", len(some) > 0 && len(fmt.Sprint(some)) < maxResultBytes/4, true)
	expect.Equal(t, "for a program", len((&page{whole: true}).boundedHighlights(all)), len(all))
}
