package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/tiny"
)

func TestServesTheDemoAtThePrintedAddresses(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, stdout := io.Pipe()
	logged := make(lineWriter, 3)
	models := t.TempDir()
	tiny.Encoder().Install(t, models)
	done := make(chan error, 1)
	go func() {
		err := run(ctx, options{addr: "127.0.0.1:0", today: "2026-03-10", models: models}, stdout, logged)
		stdout.Close()
		done <- err
	}()

	lines, addresses := bufio.NewScanner(printed), map[string]string{}
	for range len(standin.Addresses("")) + 1 {
		lines.Scan()
		variable, address, _ := strings.Cut(strings.TrimPrefix(lines.Text(), "export "), "=")
		addresses[variable] = address
	}
	for _, c := range []struct{ variable, request, want string }{
		{"PAPERSIFT_API_URL", "?id_list=2403.90012", "Calibration After Preference Tuning"},
		{"PAPERSIFT_RSS_URL", "/cs.LG", "2603.90101v1"},
		{"PAPERSIFT_OAI_URL", "?verb=ListRecords&metadataPrefix=arXivRaw&from=2026-03-10", "2603.90102"},
		{"PAPERSIFT_DOI_URL", "/doiRA/10.99999/jip.2016.31", "Crossref"},
		{"PAPERSIFT_CROSSREF_URL", "/works?filter=doi:10.99999/jip.2016.31", "RETRACTED"},
		{"PAPERSIFT_MODEL_URL", "/tests/tiny-encoder/resolve/main/config.json", "layer_norm_eps"},
	} {
		resp, err := http.Get(addresses[c.variable] + c.request)
		if err != nil {
			t.Fatal(err)
		}
		body, err := io.ReadAll(resp.Body)
		resp.Body.Close()
		if err != nil || !strings.Contains(string(body), c.want) {
			t.Errorf("%s gave %v and\n%s", c.variable, err, body)
		}
		if line := <-logged; !strings.HasSuffix(line, c.request+"\n") {
			t.Errorf("logged %q for %s", line, c.request)
		}
	}
	stop()
	if err := <-done; err != nil {
		t.Error(err)
	}
}

type lineWriter chan string

func (w lineWriter) Write(line []byte) (int, error) {
	w <- string(line)
	return len(line), nil
}

func TestOnlyLoopbackIsAccepted(t *testing.T) {
	for addr, want := range map[string]bool{"127.0.0.1:0": true, "[::1]:80": true, ":0": false, "0.0.0.0:0": false, "127.0.0.1": false} {
		if err := checkLoopback(addr); (err == nil) != want {
			t.Errorf("%s gave %v", addr, err)
		}
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, o := range map[string]options{
		"-addr":        {addr: "nonsense"},
		"-models":      {addr: "127.0.0.1:0", models: filepath.Join(t.TempDir(), "absent")},
		"-today":       {addr: "127.0.0.1:0", today: "Tuesday"},
		"absent.jsonl": {addr: "127.0.0.1:0", papers: filepath.Join(t.TempDir(), "absent.jsonl")},
	} {
		if err := run(t.Context(), o, io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v", o, err)
		}
	}
}
