package disk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
	"time"

	"github.com/papersift/papersift/internal/progress"
)

// A pipe must have a reader, and then be read, each within pipePatience.
const (
	pipePatience = time.Minute
	pipePoll     = 10 * time.Millisecond
)

func (t target) isStream() bool {
	return t.info != nil && (!t.info.Mode().IsRegular() || standardStream(t.info) != nil)
}

// standardStream recognises /dev/stdout even when the shell has pointed it at a
// regular file, which must not be replaced under the shell's feet.
func standardStream(info fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := stream.Stat(); err == nil && os.SameFile(info, own) {
			return stream
		}
	}
	return nil
}

func writeStream(ctx context.Context, path string, info fs.FileInfo, data []byte) error {
	if stream := standardStream(info); stream != nil {
		_, err := stream.Write(data)
		return err
	}
	stream, err := openStream(ctx, path, info)
	if err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, pipePatience)
	defer cancel()
	_, err = progress.Await(limited, "a program to read all of "+path, func() (int, error) { return stream.Write(data) })
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = fmt.Errorf("its reader did not take it all within %s", pipePatience)
	}
	return cmp.Or(err, stream.Close())
}

// openStream polls a pipe, since a blocking open could be neither timed nor cancelled.
func openStream(ctx context.Context, path string, info fs.FileInfo) (*os.File, error) {
	if info.Mode()&fs.ModeNamedPipe == 0 {
		return os.OpenFile(path, os.O_WRONLY, 0)
	}
	defer progress.IfSlow(ctx, "a program to read the pipe "+path)()
	for start := time.Now(); time.Since(start) < pipePatience; time.Sleep(pipePoll) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		pipe, err := os.OpenFile(path, os.O_WRONLY|syscall.O_NONBLOCK, 0)
		if errors.Is(err, syscall.ENXIO) {
			continue
		}
		return pipe, err
	}
	return nil, fmt.Errorf("it is a pipe that no program read within %s", pipePatience)
}
