package rig

import (
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/tiny"
)

// InstallModels gives the rig a new Service, with the tiny encoder and judge in its model_dir.
func (r *Rig) InstallModels(tb testing.TB) *Rig {
	tb.Helper()
	r.useTinyModels(tb, r.Config.ModelDir)
	return r
}

// ServeModels gives the rig a new Service, whose tiny encoder and judge are only at a hub on loopback.
// Each of wrap is put around the hub, to watch it or to make it fail.
func (r *Rig) ServeModels(tb testing.TB, wrap ...func(hub http.Handler) http.Handler) *Rig {
	tb.Helper()
	served := tb.TempDir()
	hub := standin.Hub(os.DirFS(served))
	for _, around := range wrap {
		hub = around(hub)
	}
	server := httptest.NewServer(hub)
	tb.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	r.Config.ModelURL, r.Config.ModelURLFrom = server.URL+standin.HubPath, "model_url"
	r.useTinyModels(tb, served)
	return r
}

func (r *Rig) useTinyModels(tb testing.TB, folder string) {
	tb.Helper()
	encoder, judge := tiny.Encoder(), tiny.Judge()
	encoder.Install(tb, folder)
	judge.Install(tb, folder)
	r.encoder, r.judge = &encoder.Spec, &judge.Spec
	r.Service = r.Reopen(tb)
}
