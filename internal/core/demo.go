package core

import (
	"context"
	"net"
	"net/http"
	"time"

	"github.com/papersift/papersift/internal/demo"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/standin"
)

// DemoNotice goes with every output of the demo.
const DemoNotice = "papersift demo: these papers are invented, and nothing is saved"

// startDemo points the service at a stand-in on loopback that serves invented papers.
func (s *Service) startDemo(ctx context.Context) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return fault.Setupf("the demo needs a port on 127.0.0.1: %w", err)
	}
	papers := demo.Papers(s.now())
	handler := standin.New(papers)
	handler.SetClock(s.now)
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	go server.Serve(listener)
	s.onClose = func() { _ = server.Close() }

	base := "http://" + listener.Addr().String()
	s.config.APIURL, s.config.RSSURL, s.config.OAIURL = base+"/api/query", base+"/rss", base+"/oai"
	s.config.IntervalMS = 0
	return s.store.Add(ctx, papers)
}
