// Package textfile reads text as people's programs save it: with any line
// ending, with or without a byte-order mark, in UTF-8, UTF-16 or Windows-1252.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/papersift/papersift/internal/fault"
)

// ErrBinary means that the content is not text in any encoding read here.
var ErrBinary = fault.Inputf("it is not a text file")

// Read returns the text of a file of at most limit bytes.
func Read(path string, limit int64) (string, error) {
	data, err := ReadBytes(path, limit)
	if err != nil {
		return "", err
	}
	text, err := Decode(data)
	if err != nil {
		return "", fault.Inputf("cannot read %s: %w; save it as UTF-8", path, err)
	}
	return text, nil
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
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fault.Inputf("cannot read %s: %w; check the path", name, err)
}

func tooLarge(name string, limit int64) error {
	return fault.Inputf("%s is over the limit of %d MiB; split it, or check that it is the right input", name, limit>>20)
}

// Decode returns data as UTF-8 with line feeds.
func Decode(data []byte) (string, error) {
	if order, ok := utf16Order(data); ok {
		var err error
		data, err = unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data)
		if err != nil {
			return "", ErrBinary
		}
	}
	data = bytes.TrimRight(bytes.TrimPrefix(data, []byte("\ufeff")), "\x00\x1a")
	// A stray NUL comes with text copied from a PDF; many mean a binary file.
	if opening := data[:min(len(data), 4096)]; bytes.Count(opening, []byte{0}) > 2+len(opening)/500 {
		return "", ErrBinary
	}
	text := string(data)
	if !utf8.Valid(data) {
		text = repair(data)
	}
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	return text, nil
}

// utf16Order goes by the byte-order mark, or else by where the zero bytes are.
func utf16Order(data []byte) (unicode.Endianness, bool) {
	var zeros [2]int
	opening := data[:min(len(data), 1024)]
	for i, b := range opening {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), zeros[1] > len(opening)/4 && zeros[0] <= zeros[1]/8:
		return unicode.LittleEndian, true
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), zeros[0] > len(opening)/4 && zeros[1] <= zeros[0]/8:
		return unicode.BigEndian, true
	}
	return unicode.BigEndian, false
}

// repair reads as Windows-1252 only the bytes that are not UTF-8, since a
// bibliography pasted together over years often holds both.
func repair(data []byte) string {
	var b strings.Builder
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		b.WriteRune(r)
		data = data[size:]
	}
	return b.String()
}
