// Package snapshot streams arXiv's metadata snapshot: JSON lines, gzipped or not.
package snapshot

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/disk"
)

// A batch is small enough that other writers wait only a moment for it.
const (
	batchLines   = 1000
	batchBytes   = 8 << 20
	maxLineBytes = 4 << 20
)

// Batch is a run of lines.
type Batch struct {
	Papers []arxiv.Paper
	Bad    []string // each line that was skipped, and why
	Lines  int      // read so far, from the start of the file
	Bytes  int64    // likewise, as stored
}

type counter struct {
	io.Reader
	bytes int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.bytes += int64(n)
	return n, err
}

// Batches yields the records after the first skip lines. An error ends it, and
// comes with the batch that was read before the error.
func Batches(source io.Reader, skip int) iter.Seq2[Batch, error] {
	return func(yield func(Batch, error) bool) {
		stored := &counter{Reader: source}
		lines, err := open(stored)
		if err != nil {
			yield(Batch{}, err)
			return
		}
		var batch Batch
		for size := 0; err == nil; {
			var line []byte
			line, err = disk.ReadLine(lines, maxLineBytes)
			if err == nil || err == io.EOF && len(line) > 0 {
				batch.Lines++
			}
			if batch.Lines > skip && len(line) > 0 && (err == nil || err == io.EOF) {
				batch.add(line)
				size += len(line)
			}
			if err == nil && len(batch.Papers)+len(batch.Bad) < batchLines && size < batchBytes {
				continue
			}
			var failure error
			batch.Bytes = stored.bytes
			if err != nil && err != io.EOF {
				failure = fmt.Errorf("it breaks off after line %d (%w); what came before is stored, so fetch the file again and repeat the import", batch.Lines, err)
			}
			if !yield(batch, failure) {
				return
			}
			batch, size = Batch{Lines: batch.Lines}, 0
		}
	}
}

func (b *Batch) add(line []byte) {
	var p arxiv.Paper
	err := fmt.Errorf("it is over the limit of %d MiB", maxLineBytes>>20)
	if len(line) <= maxLineBytes {
		p, err = parse(line)
	}
	if err != nil {
		b.Bad = append(b.Bad, fmt.Sprintf("line %d: %v", b.Lines, err))
	} else {
		b.Papers = append(b.Papers, p)
	}
}

func open(source io.Reader) (*bufio.Reader, error) {
	lines := bufio.NewReaderSize(source, 1<<20)
	magic, _ := lines.Peek(4)
	switch {
	case bytes.HasPrefix(magic, []byte("PK\x03\x04")):
		return nil, errors.New("it is a zip archive; unzip it, and import the .json file inside")
	case bytes.HasPrefix(magic, []byte{0x1f, 0x8b}):
		unzipped, err := gzip.NewReader(lines)
		if err != nil {
			return nil, fmt.Errorf("its gzip header is damaged (%w); fetch the file again", err)
		}
		return bufio.NewReaderSize(transform.NewReader(unzipped, unicode.BOMOverride(transform.Nop)), 1<<20), nil
	}
	return bufio.NewReaderSize(transform.NewReader(lines, unicode.BOMOverride(transform.Nop)), 1<<20), nil
}
