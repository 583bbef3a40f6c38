package ui

import (
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

const offerKeys = "^g get it  ^n no"

// beginWithHub calls answers before each request to the hub, which serves it if that returns true.
func beginWithHub(t *testing.T, answers func(http.ResponseWriter, *http.Request) bool) (*harness, *rig.Rig) {
	r := rig.New(t, numbered(0, 40, "Kettles heat water.")).ServeModels(t, func(hub http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			if answers(w, request) {
				hub.ServeHTTP(w, request)
			}
		})
	})
	return launch(t, r.Service, Options{}), r
}

func TestEncoderIsOfferedOnceAndANoIsRemembered(t *testing.T) {
	t.Parallel()
	h, r := beginWithHub(t, func(http.ResponseWriter, *http.Request) bool {
		t.Error("the hub was asked")
		return true
	})
	h.search("kettles").lacks(offerKeys).press("ctrl+g /").search(question).shows(offerKeys, "MB", "127.0.0.1", "1 of 40")
	h.press("enter esc y j space s g G").idle().shows(offerKeys).hasStored(1, 0)
	h.openTab("Inbox").lacks(offerKeys).press("ctrl+g").openTab("Search").press("/").lacks(offerKeys).press("ctrl+g")
	h.search("why do kettles heat water slowly in winter?").shows("40 hits").lacks(offerKeys)

	launch(t, r.Reopen(t), Options{Query: question}).shows(offerKeys).press("ctrl+n").lacks(offerKeys).shows("models get encoder")
	launch(t, r.Reopen(t), Options{Query: question}).shows("40 hits").lacks(offerKeys)
}

func TestDownloadOutlivesItsSearchAndSettlesThePresentOne(t *testing.T) {
	t.Parallel()
	held := make(chan struct{})
	h, _ := beginWithHub(t, func(_ http.ResponseWriter, request *http.Request) bool {
		select {
		case <-held:
		case <-request.Context().Done():
		}
		return true
	})
	h.search(question).press("ctrl+g").lacks(offerKeys).shows("the encoder").openTab("Inbox").shows("the encoder")
	before := h.openTab("Search").press("/").paste("kettles heat").press("enter").waitFor("40 hits").press("j j k").rows()
	close(held)
	h.idle().shows("by meaning", "2 of 40").settledBelow(3, before)
}

func TestFailedDownloadCanBeTriedAgain(t *testing.T) {
	t.Parallel()
	var mended atomic.Bool
	h, _ := beginWithHub(t, func(w http.ResponseWriter, _ *http.Request) bool {
		if !mended.Load() {
			w.WriteHeader(http.StatusForbidden)
		}
		return mended.Load()
	})
	before := h.search(question).rows()
	h.press("ctrl+g").idle().shows("! ", "403").press("j").shows("^g try again")
	mended.Store(true)
	h.press("ctrl+g").idle().lacks("try again").settledBelow(2, before)
}

func TestInboxSettlesWhenTheEncoderArrives(t *testing.T) {
	t.Parallel()
	h := stockInbox(t, rig.New(t, sample.Papers()).ServeModels(t))
	before := h.press("j j k").rows()
	h.openTab("Search").press("/").search("how good is the calibration of reward models?").press("ctrl+g").idle()
	h.openTab("Inbox").idle().settledBelow(3, before)
}
