package disk

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/papersift/papersift/internal/fault"
)

// ReadText returns the text of a file of at most limit bytes.
func ReadText(path string, limit int64) (string, error) {
	data, err := ReadBytes(path, limit)
	return Decode(data), err
}

// ReadBytes returns a file's content, and refuses one over limit bytes without reading it.
func ReadBytes(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, CannotRead(path, err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > limit {
		return nil, tooLarge(path, limit)
	}
	return ReadAll(path, file, limit)
}

// ReadAll reads a stream of at most limit bytes; name is for errors.
func ReadAll(name string, r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, CannotRead(name, err)
	}
	if int64(len(data)) > limit {
		return nil, tooLarge(name, limit)
	}
	return data, nil
}

// ReadLine returns the next line without the space around it. Of a line over
// limit bytes it keeps no more than shows it to be too long.
func ReadLine(reader *bufio.Reader, limit int) (line []byte, err error) {
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var part []byte
		part, err = reader.ReadSlice('\n')
		if len(line) <= limit {
			line = append(line, part...)
		}
	}
	return bytes.TrimSpace(line), err
}

// CannotRead words a failure to open or read a file.
func CannotRead(name string, err error) error {
	return fault.Inputf("cannot read %s: %w; check the path", name, reasonOf(err))
}

func tooLarge(name string, limit int64) error {
	return fault.Inputf("%s is over the limit of %d MiB; split it, or check that it is the right input", name, limit>>20)
}

// Decode returns data as text with line feeds. A byte that is not UTF-8, or UTF-16
// after a byte-order mark, becomes U+FFFD.
func Decode(data []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // it replaces, and never fails
	return lineEnds.Replace(string(text))
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Head returns up to size bytes from the start of an ordinary file, and nil for anything else: reading would use up a pipe.
func Head(path string, size int64) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, size))
	return head
}
