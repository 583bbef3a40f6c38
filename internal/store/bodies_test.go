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
	_, err := s.writer.Exec(`INSERT INTO marks VALUES ('2401.00001', 1, 'kept', 1, '', 1)`)
	noError(t, err)
	for _, id := range []string{"2401.00001v12", "2401.00002v1"} {
		noError(t, s.SaveBody(t.Context(), id, "text", []byte("text")))
		noError(t, s.SetPlaceInBody(t.Context(), id, "text", 7))
	}
	for _, id := range []string{"oldest", "older", "newest"} {
		noError(t, s.SaveBody(t.Context(), id, "pdf", large))
	}
	for id, stays := range map[string]bool{"2401.00001v12": true, "2401.00002v1": false} {
		data, err := s.Body(t.Context(), id, "text")
		noError(t, err)
		noError(t, s.SaveBody(t.Context(), id, "text", []byte("anew")))
		if place, _ := s.PlaceInBody(t.Context(), id, "text"); stays != (data != nil) || place != 7 {
			t.Errorf("%s has %q, at %d", id, data, place)
		}
	}
	for id, want := range map[string]int{"oldest": 0, "older": len(large), "newest": len(large)} {
		data, err := s.Body(t.Context(), id, "pdf")
		noError(t, err)
		if len(data) != want {
			t.Errorf("the %s has %d bytes, want %d", id, len(data), want)
		}
	}
}
