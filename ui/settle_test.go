package ui

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	models "github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/testkit/tiny"
)

const question = "how do kettles boil water so quickly at altitude?"

// numbered returns papers whose titles begin with Nr and their number.
func numbered(from, count int, abstract string) (papers []arxiv.Paper) {
	for n := from; n < from+count; n++ {
		title := fmt.Sprintf("Nr%03d %s", n, strings.Repeat(string(rune('a'+n*7%26)), 3+n%11))
		papers = append(papers, sample.Paper(fmt.Sprintf("2401.%05d", n+1), title, abstract, "Pell Hartigane"))
	}
	return papers
}

// heldVectors is the encoder's cache. No round ends until release is called.
type heldVectors struct {
	sync.Mutex
	vectors map[models.Key][]float32
	rounds  atomic.Int32
	held    chan struct{}
	release func()
}

func (v *heldVectors) Outputs(context.Context, string, []models.Key) (map[models.Key][]float32, error) {
	v.Lock()
	defer v.Unlock()
	return maps.Clone(v.vectors), nil
}

func (v *heldVectors) SaveOutputs(_ context.Context, _ string, outputs map[models.Key][]float32) error {
	v.rounds.Add(1)
	<-v.held
	v.Lock()
	defer v.Unlock()
	maps.Copy(v.vectors, outputs)
	return nil
}

func withHeldEncoder(t *testing.T, r *rig.Rig, adjust ...func(*config.Config)) (*harness, *heldVectors) {
	v := &heldVectors{vectors: map[models.Key][]float32{}, held: make(chan struct{})}
	v.release = sync.OnceFunc(func() { close(v.held) })
	encoder, cfg := tiny.Encoder(), r.Config
	encoder.Install(t, cfg.ModelDir)
	for _, change := range adjust {
		change(&cfg)
	}
	service, err := core.Open(t.Context(), cfg, core.Options{Version: "test", Now: r.Clock.Now, Encoder: &encoder.Spec, Outputs: v})
	expect.NoError(t, err)
	t.Cleanup(func() {
		v.release()
		_ = service.Close()
	})
	return launch(t, service, Options{}), v
}

func (h *harness) searchUnsettled(query string) *harness {
	h.tb.Helper()
	return h.paste(query).press("enter").waitFor("ranking by meaning")
}

var rowName = regexp.MustCompile(`(?m)^(?:[ ▌].{0,4} (Nr\d+) .* Hartigane|( ── with [a-z ]+))`)

// rows returns the numbered papers and the dividers of the whole list.
func (h *harness) rows() (rows []string) {
	width, height := h.width, h.height
	for _, found := range rowName.FindAllStringSubmatch(h.resize(80, 900).frame(), -1) {
		rows = append(rows, found[1]+found[2])
	}
	h.resize(width, height)
	return rows
}

// settledBelow checks that the first rows held still, and that the others traded places.
func (h *harness) settledBelow(still int, before []string) []string {
	h.tb.Helper()
	after := h.lacks("ranking by meaning").shows("by meaning").rows()
	if !slices.Equal(slices.Sorted(slices.Values(before)), slices.Sorted(slices.Values(after))) ||
		!slices.Equal(before[:still], after[:still]) || slices.Equal(before, after) {
		h.tb.Fatalf("only the rows below %d should move:\n%v\n%v", still, before, after)
	}
	return after
}

func TestSettlingLeavesWhatWasReached(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		reach func(*harness, []string)
		still int
	}{
		"nothing":      {func(*harness, []string) {}, 1},
		"and back":     {func(h *harness, _ []string) { h.press("j j j j j g") }, 6},
		"click":        {func(h *harness, rows []string) { h.click(rows[4]).click(rows[0]) }, 5},
		"page":         {func(h *harness, _ []string) { h.press("pgdown pgdown g") }, 7},
		"marks, picks": {func(h *harness, _ []string) { h.press("s x V j g").hasStored(1, 1) }, 5},
	} {
		t.Run(name, func(t *testing.T) {
			h, vectors := withHeldEncoder(t, rig.New(t, numbered(0, 40, "Kettles heat water.")))
			before := h.searchUnsettled(question).shows("words").lacks("· by meaning").rows()
			c.reach(h, before)
			vectors.release()
			h.idle().settledBelow(c.still, before)
		})
	}
}

func TestSettlingMovesNothingAfterEnd(t *testing.T) {
	t.Parallel()
	h, vectors := withHeldEncoder(t, rig.New(t, numbered(0, 40, "Kettles heat water.")))
	before := h.searchUnsettled(question).press("end home").rows()
	vectors.release()
	if after := h.idle().rows(); len(before) != 40 || !slices.Equal(before, after) {
		t.Errorf("rows moved:\n%v\n%v", before, after)
	}
	h.shows("stayed in place").press("ctrl+r").idle().lacks("stayed in place").settledBelow(0, before)
}

func TestSettlingKeepsHiddenRowsAndDividers(t *testing.T) {
	t.Parallel()
	papers := slices.Concat(numbered(0, 12, "On copper kettles."), numbered(12, 12, "Kettles of copper."), numbered(24, 12, "On kettles."))
	h, vectors := withHeldEncoder(t, rig.New(t, papers))
	before := h.searchUnsettled("copper kettles").waitFor("24 looser").press("x x h").rows()
	vectors.release()
	after := h.idle().settledBelow(1, before)
	for _, part := range [][2]int{{0, 10}, {10, 11}, {11, 23}, {23, 24}, {24, 36}} {
		was, now := before[part[0]:part[1]], after[part[0]:part[1]]
		if !slices.Equal(slices.Sorted(slices.Values(was)), slices.Sorted(slices.Values(now))) || len(was) > 1 && slices.Equal(was, now) {
			t.Errorf("each group should settle within itself:\n%v\n%v", was, now)
		}
	}
}

func TestSettlingWaitsWhileMostCitedComeFirst(t *testing.T) {
	t.Parallel()
	h, vectors := withHeldEncoder(t, rig.New(t, numbered(0, 40, "Kettles heat water.")))
	before := h.searchUnsettled(question).rows()
	cited := h.press("B").waitFor("Most cited first").press("G g").rows()
	vectors.release()
	if after := h.idle().rows(); !slices.Equal(cited, after) {
		t.Errorf("rows moved:\n%v\n%v", cited, after)
	}
	h.press("B").idle().settledBelow(1, before)
}

func TestPagingPastThePoolListsEachPaperOnce(t *testing.T) {
	t.Parallel()
	for _, exact := range []int{70, 120, 170} {
		r := rig.New(t, slices.Concat(numbered(0, exact, "On copper kettles."), numbered(exact, 20, "On kettles.")))
		for _, offline := range []bool{false, true} {
			h, vectors := withHeldEncoder(t, r, func(c *config.Config) { c.Offline = offline })
			vectors.release()
			h.press("esc /").search("copper kettles")
			for range 2 { // the second time, all the vectors are stored
				for range 4 {
					h.press("G").idle()
				}
				rows := slices.DeleteFunc(h.press("g").rows(), func(row string) bool { return !strings.HasPrefix(row, "Nr") })
				if distinct := len(slices.Compact(slices.Sorted(slices.Values(rows)))); len(rows) != exact+20 || distinct != len(rows) {
					t.Errorf("%d exact hits, offline %v: %d rows, of which %d differ", exact, offline, len(rows), distinct)
				}
				h.press("ctrl+r").idle()
			}
		}
	}
}

func TestSortingByDateCancelsSettling(t *testing.T) {
	t.Parallel()
	h, vectors := withHeldEncoder(t, rig.New(t, numbered(0, 40, "Kettles heat water.")))
	before := h.searchUnsettled(question).press("S").waitFor("40 hits").lacks("by meaning").rows()
	vectors.release()
	if after := h.idle().lacks("by meaning").rows(); !slices.Equal(before, after) {
		t.Errorf("rows moved:\n%v\n%v", before, after)
	}
}

func TestSimilarPapersSettle(t *testing.T) {
	t.Parallel()
	h, vectors := withHeldEncoder(t, rig.New(t, numbered(0, 40, "Kettles heat water.")))
	before := h.search("2401.00001").press("m").waitFor("ranking by meaning").press("j").rows()
	vectors.release()
	h.idle().settledBelow(2, before)
}

// stockInbox leaves three papers kept, and thirty in the Inbox.
func stockInbox(t *testing.T, r *rig.Rig) *harness {
	for i, p := range numbered(0, 30, "We study the calibration of models.") {
		announce(r, fmt.Sprintf("2603.%05d", i+1), p.Title, p.Abstract)
	}
	return launch(t, r.Service, Options{}).search("calibration ANDNOT abs:study").press("s s s").follow("cs.LG").shows("best first")
}

func TestInboxSettlesOnlyOnceItIsShown(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	stockInbox(t, r)
	h, vectors := withHeldEncoder(t, r)
	if h.shows("Inbox 30"); vectors.rounds.Load() > 0 {
		t.Fatal("the encoder ran for a hidden Inbox")
	}
	before := h.openTab("Inbox").waitFor("ranking by meaning").shows("best first, by words").press("j j k").rows()
	vectors.release()
	h.idle().settledBelow(3, before)
}

func TestDamagedEncoderIsReportedOnce(t *testing.T) {
	t.Parallel()
	r := rig.New(t, numbered(0, 40, "Kettles heat water.")).InstallModels(t)
	expect.NoError(t, os.Truncate(filepath.Join(r.Service.Encoder.Dir, models.WeightsFile), 100))
	h := launch(t, r.Service, Options{}).resize(140, 40)
	h.search(question).shows("Ranking by meaning stopped", "40 hits", "· by words")
	h.press("/").search("kettles heat").shows("40 hits", "· by words").lacks("stopped")
}
