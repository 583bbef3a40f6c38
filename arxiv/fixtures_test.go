package arxiv_test

import (
	"errors"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/standin"
)

func record(id, title string, day int, category string, authors ...string) arxiv.Paper {
	at := time.Date(2024, 1, day, 23, 30, 0, 0, time.UTC)
	return arxiv.Paper{
		ID: mustID(id), Title: title, Abstract: "An invented abstract.", Authors: authors,
		Categories: []string{category}, PrimaryCategory: category, Published: at, Updated: at,
	}
}

func library() []arxiv.Paper {
	return []arxiv.Paper{
		record("2401.00001v1", "Quantum computing with kettles", 1, "quant-ph", "John Smith"),
		record("2401.00002v1", "Computing quantum shadows", 2, "cs.LG", "John Doe", "Ada Smith"),
		record("2401.00003v1", "Quantum gravity", 3, "hep-th", "J. Smith"),
		record("2401.00004v1", "Dropout and calibration", 3, "cs.CL", "Pál Erdős"),
		record("2401.00005v1", "Uso de Inteligência Artificial: modelos", 4, "cs.AI", "Inês Costa"),
		record("2401.00006v1", "First title", 5, "math.GT", "Mei Lin"),
		record("2401.00006v7", "Seventh title", 5, "math.GT", "Mei Lin"),
	}
}

// serve returns a stand-in on loopback, and the options of an unpaced client for it.
func serve(tb testing.TB, papers []arxiv.Paper) (*standin.Server, arxiv.Options) {
	handler := standin.New(papers)
	server := httptest.NewServer(handler)
	tb.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return handler, arxiv.Options{APIURL: server.URL + "/api/query", RSSURL: server.URL + "/rss", OAIURL: server.URL + "/oai", Pacer: arxiv.NewPacer("", 0)}
}

func mustID(text string) arxiv.ID {
	id, err := arxiv.ParseID(text)
	if err != nil {
		panic(err)
	}
	return id
}

func ids(list string) []arxiv.ID {
	var all []arxiv.ID
	for text := range strings.FieldsSeq(list) {
		all = append(all, mustID(text))
	}
	return all
}

// numbers names papers by the last digit of their ids, in order.
func numbers(papers []arxiv.Paper) string {
	var s string
	for _, p := range papers {
		s += p.ID.Base[len(p.ID.Base)-1:]
	}
	return s
}

func codeOf(err error) arxiv.Code {
	if e, ok := errors.AsType[*arxiv.Error](err); ok {
		return e.Code
	}
	return ""
}

func wantError(t *testing.T, err error, code arxiv.Code, part string) {
	t.Helper()
	if codeOf(err) != code || !strings.Contains(fmt.Sprint(err), part) {
		t.Errorf("got %s %v; want %s with %q", codeOf(err), err, code, part)
	}
}
