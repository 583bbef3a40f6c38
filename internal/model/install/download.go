package install

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/progress"
)

// download fetches files in order. The weights are the last, so a model is not Present until it is whole.
func (h hub) download(ctx context.Context, m *model.Model, files []model.File) error {
	meter := &meter{ctx: ctx, model: m, began: time.Now(), whole: m.Size(), shown: -1}
	for _, f := range files {
		meter.whole -= f.Size
	}
	for _, f := range files {
		path := filepath.Join(m.Dir, f.Name)
		file, err := os.OpenFile(path+partSuffix, os.O_RDWR|os.O_CREATE, 0o644)
		if err != nil {
			return unwritable(m, err)
		}
		p := &part{model: m, pinned: f, file: file, meter: meter}
		err = h.complete(ctx, p)
		if err = cmp.Or(err, p.failed(file.Close())); err != nil {
			if p.size == 0 {
				_ = os.Remove(file.Name())
			}
			return err
		}
		if err := os.Rename(file.Name(), path); err != nil {
			return unwritable(m, err)
		}
		meter.whole += f.Size
	}
	return nil
}

// complete returns nil once the part is the pinned file, and is on disk.
func (h hub) complete(ctx context.Context, p *part) (err error) {
	if p.size, err = p.file.Seek(0, io.SeekEnd); err != nil {
		return p.failed(err)
	}
	for {
		resumed := p.size > 0
		err := h.fetchRest(ctx, p)
		if err == nil {
			err = p.check()
		}
		if !errors.Is(err, model.ErrOtherContent) {
			return err
		}
		if err := p.empty(); err != nil {
			return err
		}
		if !resumed { // else the fault may have been in the old part
			return h.wrongFile(p, "its checksum is wrong")
		}
	}
}

// part is a file that is being fetched.
type part struct {
	model  *model.Model
	pinned model.File
	file   *os.File
	size   int64 // of what is worth keeping
	meter  *meter
}

func (p *part) append(data []byte) error {
	n, err := p.file.WriteAt(data, p.size)
	p.size += int64(n)
	p.meter.advance(n, p.size)
	return p.failed(err)
}

func (p *part) empty() error {
	p.size = 0
	return p.failed(p.file.Truncate(0))
}

func (p *part) check() error {
	err := p.pinned.Check(io.NewSectionReader(p.file, 0, p.size))
	if errors.Is(err, model.ErrOtherContent) {
		return err
	}
	return p.failed(cmp.Or(err, p.file.Sync()))
}

// failed words an error of the disk. A part that has filled it is given up, since the library needs the room.
func (p *part) failed(err error) error {
	if isDiskFull(err) {
		p.size = 0
	}
	return unwritable(p.model, err)
}

// meter reports a step for each megabyte.
type meter struct {
	ctx      context.Context
	model    *model.Model
	began    time.Time
	whole    int64 // bytes in the files that are done
	received int64
	shown    int
}

func (m *meter) advance(received int, inPart int64) {
	m.received += int64(received)
	done := m.whole + inPart
	if model.Megabytes(done) == m.shown {
		return
	}
	m.shown = model.Megabytes(done)
	ctx := progress.Revising(m.ctx, func(s progress.Step) progress.Step {
		s.Unit = "MB"
		if m.received > 1_000_000 {
			s.Left = time.Duration(float64(time.Since(m.began)) * float64(m.model.Size()-done) / float64(m.received))
		}
		return s
	})
	progress.Reached(ctx, "fetching the "+m.model.Name, m.shown, m.model.Megabytes())
}
