package disk

import (
	"os"
	"path/filepath"
	"strings"
)

// ExpandHome reads a leading ~/ as a shell does.
func ExpandHome(path string) string {
	rest, inHome := strings.CutPrefix(path, "~/")
	home, err := os.UserHomeDir()
	if !inHome || err != nil {
		return path
	}
	return filepath.Join(home, rest)
}
