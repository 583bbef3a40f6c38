package ui

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	localmodel "github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

const (
	onKettles  = "On Kettles"
	onTeapots  = "On Teapots"
	boilsFast  = "Copper kettles boil water faster than steel kettles."
	twoPapers  = "Clay teapots keep tea warm in winter gardens (arXiv:2402.00002).\n\n" + boilsSlow + "\n\nKettles whistle loudly in cold northern kitchens (arXiv:2402.00001).\n"
	boilsSlow  = "Copper kettles boil water slower than steel kettles (arXiv:2402.00001)."
	bothOffers = "^g get both  ^n no"
)

func kitchenPapers() []arxiv.Paper {
	return []arxiv.Paper{
		sample.Paper("2402.00001", onKettles, "Breakfast matters. "+boilsFast+" Copper kettles cost more. Nobody knows why. Steel whistles. The end is near.", "Ana Cruz"),
		sample.Paper("2402.00002", onTeapots, "Clay teapots are brown.", "Bo Lund"),
	}
}

// verdicts is a cache that has the judge's output for every input, once held is closed.
type verdicts struct {
	output []float32 // contradiction, entailment, neither
	held   chan struct{}
}

func (v verdicts) Outputs(_ context.Context, name string, keys []localmodel.Key) (map[localmodel.Key][]float32, error) {
	<-v.held
	outputs := map[localmodel.Key][]float32{}
	for _, key := range keys {
		outputs[key] = []float32{1, 0}
		if strings.Contains(name, "judge") {
			outputs[key] = v.output
		}
	}
	return outputs, nil
}

func (verdicts) SaveOutputs(context.Context, string, map[localmodel.Key][]float32) error { return nil }

// judging returns a rig whose judge always gives one output, and a function that lets it answer.
func judging(t *testing.T, output ...float32) (*rig.Rig, func()) {
	r, held := rig.New(t, kitchenPapers()), make(chan struct{})
	r.Outputs = verdicts{output, held}
	release := sync.OnceFunc(func() { close(held) })
	context.AfterFunc(t.Context(), release)
	return r, release
}

func TestAClaimShowsTwoSentencesInContextAndStepsThroughMore(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, kitchenPapers())
	h.verify(boilsSlow).shows("most doubtful first").lacks("misses most")
	h.showsInOrder("slower than", "sentence 1 of", "│ Breakfast matters.", "┃ "+boilsFast, "sentence 2 of", "┃ Copper kettles cost more.", "│ Nobody knows why.")
	expect.Equal(t, "times that a neighbour is shown", strings.Count(h.frame(), "cost more"), 1)
	h.press("}").lacks("sentence 1 of").showsInOrder("sentence 2 of", "│ "+boilsFast, "┃ Copper kettles cost more.", "┃ Steel whistles.")
	h.press("{").shows("sentence 1 of").press("{").shows("Also in").lacks("sentence 1 of")
}

func TestALongClaimAndItsSentenceFitASmallScreen(t *testing.T) {
	t.Parallel()
	filler := strings.Repeat("with much further detail ", 7)
	papers, text := []arxiv.Paper{}, ""
	for i := range 8 {
		id := fmt.Sprint("2402.0000", i+1)
		abstract := "An opening " + filler + filler + "here. Copper kettles boil water " + filler + "at dawn. A closing remark."
		papers = append(papers, sample.Paper(id, onKettles+" "+filler, abstract, "Ana Cruz"))
		text += "Copper kettles boil water " + strings.Repeat("in some northern homes ", 6) + "by dusk (arXiv:" + id + ").\n\n"
	}
	h := launch(t, rig.New(t, papers).ServeModels(t).Service, Options{})
	h.verify(text).shows(bothOffers, "Claim: not judged", "dusk", "┃ Copper", "dawn.")
	h.press("ctrl+n").shows("Claim: not judged", "dusk", "│ …", "┃ Copper", "dawn.")
}

func TestAVerdictSaysWhatItIsWorth(t *testing.T) {
	t.Parallel()
	for want, output := range map[string][]float32{
		"seems opposed · a small local model's doubt":   {0.9999, 0.00001, 0},
		"seems supported · a small local model's guess": {0.00001, 0.9999, 0},
		"not judged · the judge misses most reversals":  {0.01, 0.1, 0.89},
	} {
		r, release := judging(t, output...)
		release()
		h := launch(t, r.InstallModels(t).Service, Options{}).verify(boilsSlow)
		h.showsInOrder(want, "slower than", boilsFast).lacks("warned", "error", "wrong", "✗", "0.9", offerKeys)
		verdict, _, _ := strings.Cut(want, " ·")
		expect.Equal(t, verdict+" has a reference's colour", strings.Contains(h.styled, colours.Good.Bold(true).Render(verdict)), false)
	}
}

func TestTheRowAndTheClaimStayWhileClaimsAreWeighed(t *testing.T) {
	t.Parallel()
	for _, keys := range []string{"", "j", "j ]"} {
		r, release := judging(t, 0.9999, 0.00001, 0)
		h := launch(t, r.InstallModels(t).Service, Options{}).resize(140, 40).openTab("Verify").paste(twoPapers)
		h.until("the weighing", func() bool {
			return strings.Contains(h.frame(), "weighing claims") && strings.Contains(h.frame(), "Closest in") && !strings.Contains(h.frame(), "Asking doi.org")
		})
		before := h.press(keys).claimOnShow()
		release()
		h.idle().shows("seems opposed")
		expect.Equal(t, "the claim after "+keys, h.claimOnShow(), before)
		_, id, _ := strings.Cut(h.frame(), "reference exists  ")
		h.press("r").shows("Rejected " + id[:len("2402.00001")])
	}
}

// claimOnShow returns the first words under the first claim's heading, in a wide frame.
func (h *harness) claimOnShow() string {
	_, rest, _ := strings.Cut(h.shows("│ Claim").frame(), "│ Claim")
	rows := strings.Split(rest, "\n")
	_, text, _ := strings.Cut(rows[1], "│ ")
	return text
}

func TestOneKeyGetsBothModelsAndKeepsThePlace(t *testing.T) {
	t.Parallel()
	r, release := judging(t, 0.9999, 0.00001, 0)
	release()
	h := launch(t, r.ServeModels(t).Service, Options{}).resize(140, 40)
	h.verify("arXiv:2402.00001").lacks("^g").verify(twoPapers).shows(bothOffers, "misses most", "encoder")
	before := h.press("j ]").claimOnShow()
	h.press("ctrl+g").idle().lacks(bothOffers).shows("seems opposed")
	expect.Equal(t, "the claim", h.claimOnShow(), before)
	expect.Equal(t, "the encoder came", h.service.Encoder.Present(), true)
}

func TestADeclinedEncoderDoesNotComeWithTheJudge(t *testing.T) {
	t.Parallel()
	h := launch(t, rig.New(t, kitchenPapers()).ServeModels(t).Service, Options{})
	h.verify(boilsSlow).shows(bothOffers).search("why do copper kettles boil water faster?").press("ctrl+n")
	h.openTab("Verify").shows(offerKeys).lacks("encoder").press("ctrl+g").idle()
	expect.Equal(t, "the encoder and the judge came", [2]bool{h.service.Encoder.Present(), h.service.Judge.Present()}, [2]bool{false, true})
}

func TestTheFullTextOpensAtTheSentenceOnShow(t *testing.T) {
	t.Parallel()
	h, _ := beginReading(t)
	h.press("esc").verify("One temperature wins back half of the loss on held-out questions (arXiv:2403.00012).")
	h.showsInOrder("┃ "+conclusion, "┃ "+methodNext).press("w").idle().shows(conclusion).lacks(methodStart)
	h.press("esc } w").idle().shows(methodStart).lacks(conclusion)
}

// beginWithReviewer has one that opposes the claim on boiling. It answers on any other once release is closed.
func beginWithReviewer(t *testing.T, release chan struct{}) (*harness, *atomic.Int32) {
	var asked atomic.Int32
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		asked.Add(1)
		body, _ := io.ReadAll(request.Body)
		answer := `{"verdict": "opposed", "quotation": "` + boilsFast + `", "reason": "It says faster."}`
		if !strings.Contains(string(body), "slower") {
			select {
			case <-release:
			case <-request.Context().Done():
			}
		}
		content, _ := json.Marshal(answer)
		fmt.Fprintf(w, `{"choices": [{"message": {"content": %s}}]}`, content)
	}))
	t.Cleanup(endpoint.Close)
	h, _ := begin(t, kitchenPapers(), func(c *config.Config) { c.Reviewers = []config.Route{{BaseURL: endpoint.URL, Model: "big-1"}} })
	return h, &asked
}

func TestOneClaimGoesToTheReviewerAfterAQuestion(t *testing.T) {
	t.Parallel()
	h, asked := beginWithReviewer(t, nil)
	h.verify(twoPapers).click(onKettles).press("] R").shows("3 claims to big-1 at 127.0.0.1:", "This claim only", "(3 claims), the most doubtful first")
	expect.Equal(t, "requests before a yes", asked.Load(), 0)
	h.press("enter").idle().showsInOrder("seems opposed · says big-1", "slower than", "It says faster.", "Quoted by big-1 from the abstract", "┃ "+boilsFast)
	h.press("R").shows("This claim again", "(2 claims)").press("esc").idle()
	expect.Equal(t, "requests", asked.Load(), 1)
}

func TestAReviewShowsAnswersAsTheyComeAndCanBeStopped(t *testing.T) {
	t.Parallel()
	release := make(chan struct{})
	h, _ := beginWithReviewer(t, release)
	h.verify("Clay teapots keep tea warm in winter gardens (arXiv:2402.00002).\n\n" + boilsSlow).selects(onTeapots)
	h.press("R j enter").waitFor("1 claim in doubt").selects(onTeapots).shows("reviewing claims 1/2")
	h.press("esc").idle().shows("Stopped", "claim in doubt").lacks("reviewing claims").press("R").shows("(1 claim)")
	close(release)
	h.press("j enter").idle().selects(onTeapots).shows("not judged · big-1 did not settle it", "does not count")
}

func TestWithNoReviewerTheKeySaysHowToAddOne(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, kitchenPapers())
	h.verify(boilsSlow).press("R").shows("No reviewer is configured", "[[reviewer]]", "base_url")
}

func TestAWorkThatArxivLacksLeadsWithItsEvidence(t *testing.T) {
	t.Parallel()
	h, r := begin(t, kitchenPapers())
	r.Arxiv.Publish(standin.Published{
		Title: "Tea and Sleep in Older Adults", Authors: []string{"Ana Cruz"}, Venue: "Sleep", Year: 2020, DOI: "10.1093/tea", OutsideDBLP: true,
		Abstract: "We followed adults for a year. Green tea lengthened their nights.",
	})
	h.verify("Green tea lengthened nights [1].\n\n## References\n\n[1] Ana Cruz. Tea and Sleep in Older Adults. Sleep, 2020. doi:10.1093/tea\n")
	h.showsInOrder("Claim: not judged", "│ We followed adults", "┃ Green tea lengthened their nights.")
	h.press("} c esc w").idle().shows("/ Tea and Sleep")
}
