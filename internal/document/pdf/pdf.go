// Package pdf gets the lines, links and pictures of a PDF from PDFium, which runs
// as WebAssembly: with no access to files, and with limits on time and memory.
package pdf

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/papersift/papersift/internal/progress"
)

// Limits on one file.
const (
	maxTime      = time.Minute
	maxMemory    = 512 << 20
	maxTextBytes = 32 << 20
	wasmPage     = 64 << 10
)

// maxCompilers bounds the cores that compile PDFium, since each takes its own memory.
const maxCompilers = 4

// Why a file gave no text. Each names the next step.
var (
	ErrScan      = errors.New("the PDF has no text, so it may be a scan; run OCR on it first")
	ErrEncrypted = errors.New("the PDF is encrypted; save a copy without its password")
	ErrBroken    = errors.New("the PDF is damaged or cut short; get it again")
	ErrTooLarge  = fmt.Errorf("the PDF is over the limit of %s, %d MiB of memory or %d MiB of text; split it",
		maxTime, maxMemory>>20, maxTextBytes>>20)
)

// ErrNoReader says nothing about the file.
var ErrNoReader = errors.New("the PDF reader did not start")

// Line is one line of a page. Lengths are in points, from the page's bottom left.
type Line struct {
	Text        string // ends in a hyphen if a word was broken
	Left, Right float64
	Base, Size  float64
	Bold        bool // it starts and ends so
	Turned      bool // it runs up or down
	Links       []Link
}

// IsStamp reports whether the line is the id that arXiv prints up the margin.
func (l Line) IsStamp() bool { return l.Turned && strings.HasPrefix(l.Text, "arXiv:") }

// Link is a range of a line's text that leads to an address.
type Link struct {
	Start, End int
	URL        string
}

// Page is lines in reading order.
type Page []Line

// compiled holds PDFium's machine code once a reader has started, since making it takes seconds.
var compiled struct {
	sync.Mutex
	cache wazero.CompilationCache
}

// start compiles PDFium once in a process, or loads it from cacheFolder. Callers that come meanwhile wait for that.
func start(ctx context.Context, cacheFolder string) (pdfium.Pool, error) {
	compiled.Lock()
	if cache := compiled.cache; cache != nil {
		compiled.Unlock()
		return startWith(ctx, cache)
	}
	defer compiled.Unlock()
	if cacheFolder != "" { // one that cannot be used only costs time
		if onDisk, err := wazero.NewCompilationCacheWithDir(cacheFolder); err == nil {
			if pool, err := startWith(ctx, onDisk); err == nil {
				compiled.cache = onDisk
				return pool, nil
			}
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	cache := wazero.NewCompilationCache()
	pool, err := startWith(ctx, cache)
	if err == nil {
		compiled.cache = cache
	}
	return pool, err
}

func startWith(ctx context.Context, cache wazero.CompilationCache) (pdfium.Pool, error) {
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(ctx, min(runtime.GOMAXPROCS(0), maxCompilers)),
		MaxTotal: 1,
		FSConfig: wazero.NewFSConfig(), // the default mounts the whole disk
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithCompilationCache(cache).
			WithMemoryLimitPages(maxMemory / wasmPage).
			WithCloseOnContextDone(true), // slower, but nothing else can stop a loop
	})
}

// Read returns the pages, without the line numbers in their margins.
// PDFium's compiled code is kept in cacheFolder, unless that is "".
func Read(ctx context.Context, data []byte, cacheFolder string) ([]Page, error) {
	return Use(ctx, data, cacheFolder, maxTime, (*Document).Pages)
}

// Document is an open file. It is valid only within the call of Use that gave it.
type Document struct {
	engine pdfium.Pdfium
	handle references.FPDF_DOCUMENT
	count  int // of pages
}

// Use opens a file for work, which is stopped with ErrTooLarge if it takes longer than limit.
func Use[T any](ctx context.Context, data []byte, cacheFolder string, limit time.Duration, work func(*Document) (T, error)) (T, error) {
	var none T
	limited, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	result, err := progress.Await(limited, "the PDF reader", func() (T, error) {
		pool, err := start(limited, cacheFolder)
		if err != nil {
			return none, fmt.Errorf("%w: %w", ErrNoReader, err)
		}
		defer pool.Close()
		instance, err := pool.GetInstanceWithContext(limited)
		if err != nil {
			return none, fmt.Errorf("%w: %w", ErrNoReader, err)
		}
		defer instance.Close()
		// The time to compile the reader is not the file's.
		defer time.AfterFunc(limit, func() { cancel(ErrTooLarge) }).Stop()
		d, err := open(instance, data)
		if err != nil {
			return none, err
		}
		return work(d)
	})
	if err != nil && limited.Err() != nil {
		return none, context.Cause(limited)
	}
	return result, err
}

func open(engine pdfium.Pdfium, data []byte) (*Document, error) {
	opened, err := engine.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdfiumerrors.ErrPassword) || errors.Is(err, pdfiumerrors.ErrSecurity) {
		return nil, ErrEncrypted
	}
	if err != nil {
		return nil, ErrBroken
	}
	count, err := engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return nil, ErrBroken
	}
	return &Document{engine, opened.Document, count.PageCount}, nil
}

// Pages returns the lines of each page, without the line numbers in their margins.
func (d *Document) Pages() ([]Page, error) {
	var pages []Page
	var seen margins
	size := 0
	for index := range d.count {
		page, err := d.readPage(index, nil, &seen)
		if err != nil {
			return nil, err
		}
		for _, line := range page {
			size += len(line.Text)
		}
		if size > maxTextBytes {
			return nil, ErrTooLarge
		}
		pages = append(pages, page)
	}
	if size == 0 {
		return nil, ErrScan
	}
	// Only the whole document shows where its margins are, so pages with line numbers are read again.
	for index, numbers := range seen.lineNumbers() {
		page, err := d.readPage(index, numbers, new(margins))
		if err != nil {
			return nil, err
		}
		pages[index] = page
	}
	return pages, nil
}
