package demo

import (
	"context"
	"net"
	"net/http"
	"time"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/standin"
)

// Open is core.Open against a stand-in on loopback that serves the invented
// papers, with a library in memory. The stand-in runs until ctx ends.
func Open(ctx context.Context, cfg config.Config, o core.Options) (*core.Service, error) {
	if o.Now == nil {
		o.Now = time.Now
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fault.Setupf("the demo needs a port on 127.0.0.1: %w", err)
	}
	papers := Papers(o.Now())
	handler := standin.New(papers)
	handler.SetClock(o.Now)
	AddBodies(handler)
	Publish(handler)
	StockZotero(&handler.Zotero)
	handler.InventCitations()
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	go server.Serve(listener)
	context.AfterFunc(ctx, func() { _ = server.Close() })

	cfg.Demo = true
	for key, address := range standin.Addresses("http://" + listener.Addr().String()) {
		*cfg.Addresses()[key] = address
	}
	cfg.IntervalMS = 0
	service, err := core.Open(ctx, cfg, o)
	if err != nil {
		return nil, err
	}
	err = service.Library.Add(ctx, papers)
	if err == nil && !cfg.Offline {
		quiet := progress.OnStep(ctx, func(progress.Step) {}) // these steps are not the command's
		err = makeChecks(quiet, service.Checks.Trail("demo", "demo-agent"))
	}
	if err != nil {
		_ = service.Close()
		return nil, err
	}
	return service, nil
}
