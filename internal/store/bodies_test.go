package store

import (
	"path/filepath"
	"testing"
)

func TestBodiesStayWithinTheirSize(t *testing.T) {
	if testing.Short() {
		t.Skip("writes more than the limit")
	}
	s := openStore(t, filepath.Join(t.TempDir(), "library.db"))
	large := make([]byte, maxBodyBytes*2/5)
	for _, id := range []string{"oldest", "older", "newest"} {
		noError(t, s.SaveBody(t.Context(), id, "pdf", large))
	}
	for id, want := range map[string]int{"oldest": 0, "older": len(large), "newest": len(large)} {
		data, err := s.Body(t.Context(), id, "pdf")
		noError(t, err)
		if len(data) != want {
			t.Errorf("the %s has %d bytes, want %d", id, len(data), want)
		}
	}
}
