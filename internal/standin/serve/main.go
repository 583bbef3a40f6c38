// Command serve runs the arXiv stand-in on a loopback address, and prints the
// shell lines that point papersift at it.
//
//	go run ./internal/standin/serve [-papers FILE] [-fulltext DIR] [-published FILE] [-models DIR] [-zotero STATE] [-addr 127.0.0.1:0] [-today 2026-03-10]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/papersift/papersift/internal/demo"
	"github.com/papersift/papersift/internal/standin"
)

type options struct{ papers, fulltext, published, models, zotero, addr, today string }

func main() {
	var o options
	flag.StringVar(&o.papers, "papers", "", "JSON Lines `file` of papers, gzipped or not (default the demo papers)")
	flag.StringVar(&o.fulltext, "fulltext", "", "`folder` of papers' HTML and PDFs, named by their ids")
	flag.StringVar(&o.published, "published", "", "JSON Lines `file` of published papers, for the other catalogs")
	flag.StringVar(&o.models, "models", "", "`folder` of models, laid out as model_dir is, to serve as a hub")
	flag.StringVar(&o.zotero, "zotero", "", fmt.Sprintf("Zotero's `state`, one of %v (default: open, and each write is allowed)", standin.ZoteroStates()))
	flag.StringVar(&o.addr, "addr", "127.0.0.1:0", "loopback `address` to listen on")
	flag.StringVar(&o.today, "today", "", "hold the clock at noon UTC on this `date`, such as 2026-03-10")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, o, os.Stdout, os.Stderr)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "serve:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, o options, stdout, stderr io.Writer) error {
	if err := checkLoopback(o.addr); err != nil {
		return err
	}
	if _, err := os.ReadDir(o.models); o.models != "" && err != nil {
		return fmt.Errorf("-models: %w", err)
	}
	services, err := newStandin(o)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", o.addr)
	if err != nil {
		return err
	}
	base := "http://" + listener.Addr().String()
	addresses := standin.Addresses(base)
	handler := http.NewServeMux()
	handler.Handle("/", services)
	if o.models != "" {
		handler.Handle(standin.HubPath+"/", standin.Hub(os.DirFS(o.models)))
		addresses["model_url"] = base + standin.HubPath
	}
	logger := log.New(stderr, "", log.Ltime|log.Lmicroseconds)
	server := &http.Server{
		ReadHeaderTimeout: 10 * time.Second,
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			logger.Println(r.Method, r.URL.RequestURI())
			handler.ServeHTTP(w, r)
		}),
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()

	for _, key := range slices.Sorted(maps.Keys(addresses)) {
		fmt.Fprintf(stdout, "export PAPERSIFT_%s=%s\n", strings.ToUpper(key), addresses[key])
	}
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// checkLoopback takes no host names, since one could resolve to anything.
func checkLoopback(addr string) error {
	if parsed, err := netip.ParseAddrPort(addr); err != nil || !parsed.Addr().IsLoopback() {
		return fmt.Errorf("-addr %q is not a loopback address and port, such as 127.0.0.1:0", addr)
	}
	return nil
}

func newStandin(o options) (*standin.Server, error) {
	now := time.Now
	if o.today != "" {
		day, err := time.Parse(time.DateOnly, o.today)
		if err != nil {
			return nil, fmt.Errorf("-today %q is not a date such as 2026-03-10", o.today)
		}
		// At noon UTC it is the same date in US Eastern time.
		now = func() time.Time { return day.Add(12 * time.Hour) }
	}
	s := standin.New(nil)
	if o.papers == "" {
		s.Add(demo.Papers(now())...)
		demo.AddBodies(s)
		demo.Publish(s)
		demo.StockZotero(&s.Zotero)
	} else {
		papers, err := standin.Load(o.papers)
		if err != nil {
			return nil, err
		}
		s.Add(papers...)
	}
	if o.published != "" {
		published, err := standin.LoadPublished(o.published)
		if err != nil {
			return nil, err
		}
		s.Publish(published...)
	}
	if o.fulltext != "" {
		if err := s.LoadBodies(o.fulltext); err != nil {
			return nil, err
		}
	}
	state := standin.ZoteroState(o.zotero)
	if state != standin.ZoteroAllows && !slices.Contains(standin.ZoteroStates(), state) {
		return nil, fmt.Errorf("-zotero %q is not one of %v", state, standin.ZoteroStates())
	}
	s.Zotero.SetState(state)
	s.InventCitations()
	s.SetClock(now)
	s.BuildIndex()
	return s, nil
}
