package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	t.Parallel()
	for name, data := range map[string]string{
		"UTF-8":       "café\nok",
		"with a mark": "\ufeffcafé\nok",
		"CRLF":        "café\r\nok",
		"CR":          "café\rok",
		"doubled CR":  "café\r\r\nok",
		"UTF-16LE":    "\xff\xfec\x00a\x00f\x00\xe9\x00\r\x00\n\x00o\x00k\x00",
		"UTF-16BE":    "\xfe\xff\x00c\x00a\x00f\x00\xe9\x00\n\x00o\x00k",
	} {
		if got := Decode([]byte(data)); got != "café\nok" {
			t.Errorf("%s: got %q", name, got)
		}
	}
	if got := Decode([]byte("Erdős caf\xe9")); got != "Erdős caf\ufffd" {
		t.Errorf("two encodings in one file: got %q", got)
	}
}

func TestRead(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "a.txt")
	if _, err := ReadText(path, 5); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), path) {
		t.Errorf("an absent file: got %v", err)
	}
	if err := os.WriteFile(path, []byte("12345"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := ReadText(path, 5); err != nil || got != "12345" {
		t.Errorf("at the limit: got %q, %v", got, err)
	}
	if _, err := ReadText(path, 4); !strings.Contains(fmt.Sprint(err), "over the limit") {
		t.Errorf("a long file: got %v", err)
	}
	if _, err := ReadAll("stdin", strings.NewReader("12345"), 4); !strings.Contains(fmt.Sprint(err), "stdin is over the limit") {
		t.Errorf("a long stream: got %v", err)
	}
	if _, err := ReadText(dir, 1<<20); !strings.Contains(fmt.Sprint(err), "cannot read") {
		t.Errorf("a folder: got %v", err)
	}
}
