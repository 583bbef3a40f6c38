package store

import (
	"path/filepath"
	"testing"
)

func TestBodiesStayWithinTheirSize(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("writes more than the limit")
	}
	s := openStore(t, filepath.Join(t.TempDir(), "library.db"))
	large := make([]byte, maxBodyBytes*2/5)
	_, err := s.writer.Exec(`INSERT INTO marks SELECT value, 1, 'kept', 1, '', 1 FROM json_each('["2401.00001", "doi:10.1/tea.12", "ref:pdf-0123456789ab"]');
		INSERT INTO highlights VALUES ('ref:pdf-ba9876543210', 'k', 0, '', '', 'Tea', '', 1);
		INSERT INTO aliases VALUES ('ref:pdf-111111111111', '2401.00001')`)
	noError(t, err)
	staying := map[string]bool{
		"2401.00001v12": true, "doi:10.1/tea.12": true, "ref:pdf-0123456789ab": true, "ref:pdf-ba9876543210": true, "ref:pdf-111111111111": true,
		"2401.00002v1": false, "doi:10.1/tea.12v3": false, "ref:pdf-222222222222": false, "figures/2401.00001v12": false,
	}
	for id := range staying {
		noError(t, s.SaveBody(t.Context(), id, "text", []byte("text")))
		noError(t, s.SetPlaceInBody(t.Context(), id, "text", 7))
	}
	for _, id := range []string{"oldest", "older", "newest"} {
		noError(t, s.SaveBody(t.Context(), id, "pdf", large))
	}
	for id, stays := range staying {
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
